-- Plans journeys on a transit network, with a skew heap of states and a cache of recent answers.
math.randomseed(53)

local function minutes(clock)
  local hour, minute = clock:match("(%d+):(%d+)")
  return hour * 60 + minute
end

local function clock(time)
  return ("%02d:%02d"):format(math.floor(time / 60), time % 60)
end

local stations, names = {}, {}
for i = 1, 400 do
  names[i] = ({ "North", "Mill", "Park", "Old", "Quay" })[i % 5 + 1] .. " " .. i
  stations[names[i]] = { name = names[i], links = {} }
end

for line = 1, 70 do
  local at, offset, interval = math.random(#names), minutes("05:" .. math.random(10, 59)), 5 * math.random(4)
  for _ = 1, 18 do
    local to, length = (at + math.random(25)) % #names + 1, math.random(2, 7)
    for _, ends in ipairs({ { at, to }, { to, at } }) do
      table.insert(stations[names[ends[1]]].links,
        { line = "L" .. line, to = names[ends[2]], first = offset, interval = interval, length = length })
    end
    at, offset = to, offset + length
  end
end

local State = {}
State.__lt = function(a, b) return a.time < b.time or (a.time == b.time and a.changes < b.changes) end

local function merge(a, b)
  if not a or not b then return a or b end
  if b < a then a, b = b, a end
  a.left, a.right = merge(a.right, b), a.left
  return a
end

local function plan(from, to, time)
  local heap, settled = setmetatable({ station = from, time = time, changes = 0 }, State), {}
  while heap do
    local state = heap
    heap = merge(state.left, state.right)
    if state.station == to then return state end
    if not settled[state.station] then
      settled[state.station] = true
      for _, link in ipairs(stations[state.station].links) do
        if not settled[link.to] then
          local changing = state.line and state.line ~= link.line
          local ready = math.max(link.first, state.time + (changing and 3 or 0))
          local leaves = ready + (link.first - ready) % link.interval
          heap = merge(heap, setmetatable({
            station = link.to, time = leaves + link.length, line = link.line,
            changes = state.changes + (changing and 1 or 0), previous = state,
          }, State))
        end
      end
    end
  end
end

local function describe(state)
  local legs, line = {}, false
  while state do
    if state.line ~= line then table.insert(legs, 1, state.station .. " " .. clock(state.time)) end
    line, state = state.line, state.previous
  end
  return #legs > 0 and table.concat(legs, " > ") or "no route"
end

local function cached(capacity, compute)
  local entries, ring, size = {}, {}, 0
  ring.newer, ring.older = ring, ring
  local function unlink(entry)
    entry.newer.older, entry.older.newer = entry.older, entry.newer
  end
  return function(...)
    local key = table.concat({ ... }, "|")
    local entry = entries[key]
    if entry then
      unlink(entry)
    else
      entry, size = { key = key, value = compute(...) }, size + 1
      entries[key] = entry
    end
    entry.newer, entry.older = ring, ring.older
    ring.older.newer, ring.older = entry, entry
    if size > capacity then
      entries[ring.newer.key], size = nil, size - 1
      unlink(ring.newer)
    end
    return entry.value
  end
end

local journey = cached(200, function(from, to, leaving) return describe(plan(from, to, minutes(leaving))) end)

local length = 0
for query = 1, 1400 do
  local spread = query % 3 == 0 and 5 or #names
  local answer = journey(names[math.random(spread)], names[math.random(spread)], math.random(7, 9) .. ":30")
  length = length + #answer
  if query % 350 == 0 then print(length, answer) end
end
