-- Lloyd's algorithm: groups points in eight dimensions around the nearest of some centres.
local count, rounds = tonumber(arg[1] or 200000), tonumber(arg[2] or 5)
local DIMENSIONS, CLUSTERS, STEPS = 8, 256, 3

local function distance(a, b)
  local sum = 0
  for axis = 1, DIMENSIONS do
    local difference = a[axis] - b[axis]
    sum = sum + difference * difference
  end
  return sum
end

-- Gives each point its cluster, and returns the sum of the squared distances.
local function assign(points, centres, clusters)
  local inertia = 0
  for i = 1, #points do
    local point = points[i]
    local least, nearest = math.huge, nil
    for c = 1, #centres do
      local d = distance(point, centres[c])
      if d < least then
        least, nearest = d, c
      end
    end
    clusters[i] = nearest
    inertia = inertia + least
  end
  return inertia
end

local function recentre(points, centres, clusters)
  local sums, sizes = {}, {}
  for c = 1, #centres do
    sums[c], sizes[c] = {}, 0
    for axis = 1, DIMENSIONS do sums[c][axis] = 0 end
  end
  for i, point in ipairs(points) do
    local c = clusters[i]
    sizes[c] = sizes[c] + 1
    for axis = 1, DIMENSIONS do sums[c][axis] = sums[c][axis] + point[axis] end
  end
  for c, centre in ipairs(centres) do
    if sizes[c] > 0 then
      for axis = 1, DIMENSIONS do centre[axis] = sums[c][axis] / sizes[c] end
    end
  end
end

local function randomPoint()
  local point = {}
  for axis = 1, DIMENSIONS do point[axis] = math.random() end
  return point
end

math.randomseed(1)
local points, centres, clusters = {}, {}, {}
for i = 1, count do points[i], clusters[i] = randomPoint(), 0 end
for c = 1, CLUSTERS do centres[c] = randomPoint() end

for _ = 1, rounds do
  local inertia
  for _ = 1, STEPS do
    inertia = assign(points, centres, clusters)
    recentre(points, centres, clusters)
  end
  print(string.format("%.17g", inertia))
end
