-- Jumper finds paths across a map with random walls, by each of four algorithms.
package.path = "./?.lua"
local Grid, Pathfinder = require("jumper.grid"), require("jumper.pathfinder")

local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit + 1
end

local SIZE, map, open = 80, {}, {}
for y = 1, SIZE do
  map[y] = {}
  for x = 1, SIZE do
    map[y][x] = random(5) == 1 and 1 or 0
    if map[y][x] == 0 then open[#open + 1] = { x = x, y = y } end
  end
end

for _, algorithm in ipairs({ "ASTAR", "JPS", "DIJKSTRA", "THETASTAR" }) do
  local finder = Pathfinder(Grid(map), algorithm, 0)
  for _ = 1, 12 do
    local from, to = open[random(#open)], open[random(#open)]
    local path = finder:getPath(from.x, from.y, to.x, to.y)
    print(algorithm, path and ("%.3f"):format(path:getLength()))
  end
end
