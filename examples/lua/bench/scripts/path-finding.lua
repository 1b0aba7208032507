-- A* over a weighted tile map with a binary heap, and a flood fill keyed by strings.
math.randomseed(3)

local Heap = {}
Heap.__index = Heap

function Heap.new(before)
  return setmetatable({ items = {}, before = before }, Heap)
end

function Heap:push(item)
  local items = self.items
  local i = #items + 1
  items[i] = item
  while i > 1 do
    local parent = math.floor(i / 2)
    if not self.before(items[i], items[parent]) then break end
    items[i], items[parent] = items[parent], items[i]
    i = parent
  end
end

function Heap:pop()
  local items = self.items
  local top, last = items[1], table.remove(items)
  if #items == 0 then return top end
  items[1] = last
  local i = 1
  while true do
    local best = i
    for child = 2 * i, math.min(2 * i + 1, #items) do
      if self.before(items[child], items[best]) then best = child end
    end
    if best == i then return top end
    items[i], items[best] = items[best], items[i]
    i = best
  end
end

local WIDTH, HEIGHT = 120, 90
local costs = { grass = 1, sand = 2, swamp = 5 }
local kinds = { "grass", "grass", "grass", "grass", "sand", "swamp", "wall", "wall" }
local directions = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } }

local map = {}
for y = 1, HEIGHT do
  map[y] = {}
  for x = 1, WIDTH do map[y][x] = { x = x, y = y, kind = kinds[math.random(#kinds)] } end
end

local function neighbours(tile)
  local found = {}
  for _, direction in ipairs(directions) do
    local row = map[tile.y + direction[2]]
    local other = row and row[tile.x + direction[1]]
    if other and other.kind ~= "wall" then table.insert(found, other) end
  end
  return found
end

local function distance(a, b)
  local dx, dy = math.abs(a.x - b.x), math.abs(a.y - b.y)
  return math.max(dx, dy) + (math.sqrt(2) - 1) * math.min(dx, dy)
end

local function find_path(start, goal)
  local open = Heap.new(function(a, b) return a.estimate < b.estimate end)
  local best, came_from, closed = { [start] = 0 }, {}, {}
  open:push({ tile = start, estimate = 0 })
  while #open.items > 0 do
    local tile = open:pop().tile
    if tile == goal then
      local path = {}
      while tile do
        table.insert(path, 1, tile)
        tile = came_from[tile]
      end
      return path, best[goal]
    end
    if not closed[tile] then
      closed[tile] = true
      for _, other in ipairs(neighbours(tile)) do
        local cost = best[tile] + costs[other.kind] * distance(tile, other)
        if cost < (best[other] or math.huge) then
          best[other], came_from[other] = cost, tile
          open:push({ tile = other, estimate = cost + distance(other, goal) })
        end
      end
    end
  end
  return nil, "unreachable"
end

local function reachable(start, moves)
  local seen, queue, count = { [start.x .. "," .. start.y] = 0 }, { start }, 0
  while #queue > 0 do
    local tile = table.remove(queue, 1)
    local steps = seen[tile.x .. "," .. tile.y]
    count = count + 1
    for _, other in ipairs(steps < moves and neighbours(tile) or {}) do
      local key = other.x .. "," .. other.y
      if not seen[key] then
        seen[key] = steps + 1
        queue[#queue + 1] = other
      end
    end
  end
  return count
end

local function open_tile()
  local tile
  repeat tile = map[math.random(HEIGHT)][math.random(WIDTH)] until tile.kind ~= "wall"
  return tile
end

local steps, total, area = 0, 0, 0
for trip = 1, 160 do
  local start = open_tile()
  local path, cost = find_path(start, open_tile())
  if path then steps, total = steps + #path, total + cost end
  area = area + reachable(start, 12)
  if trip % 40 == 0 then print(("%d trips: %d steps, cost %.3f, area %d"):format(trip, steps, total, area)) end
end
