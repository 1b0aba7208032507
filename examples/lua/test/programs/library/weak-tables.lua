-- A collection removes the entries whose weak key or value is dead, and no others.
local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
local function weak(mode) return setmetatable({}, { __mode = mode }) end

local function round()
  local keys, values, both = weak "k", weak "v", weak "kv"
  local kept, upvalue = {}, {}
  local function holder() return upvalue end
  keys[kept], keys[{}], keys[1], keys[holder()], keys[function() end] = 1, 2, {}, 3, 4
  values[1], values[2], values.a, values.b, values.text = kept, {}, {}, holder, ("x"):rep(50)
  for _ = 1, 3 do local ended = {} both[ended] = ended end
  both[kept], both[holder] = {}, kept
  collectgarbage()
  return count(keys) * 100 + count(values) * 10 + count(both)
end
local results = {}
for _ = 1, 8 do results[#results + 1] = round() end
print(table.concat(results, " ")) -- expect: 331 331 331 331 331 331 331 331

-- The mode may come late, a traversal may be under way, and arguments count.
local late, mt = {}, {}
setmetatable(late, mt)
local anchors = {}
for i = 1, 20 do local key = {} late[key] = i anchors[i] = i % 2 == 0 and key end
mt.__mode = "k"
local even = 0
for _, i in pairs(late) do collectgarbage() even = even + (i + 1) % 2 end
collectgarbage()
print(even, count(late)) -- expect: 10	10

local cache = weak "v"
local function make() local made = {} cache[1] = made return made end
print((function(...) collectgarbage() return cache[1] == ... end)(make())) -- expect: true

-- A key that is only an operand keeps its value.
local private = weak "k"
local function new(secret) local object = {} private[object] = secret collectgarbage() return object end
print((function(a, b) return private[a] + private[b] end)(new(1), new(2))) -- expect: 3

-- A suspended coroutine holds only the variables that are in scope.
local held = weak "v"
local resume = coroutine.wrap(function()
  local kept = {}
  held.kept = kept
  do local dropped = {} held.dropped = dropped end
  local a, b = 1, 2
  coroutine.yield()
  return held.kept == kept, held.dropped
end)
resume()
collectgarbage()
print(resume()) -- expect: true	nil
