-- Heat spreads through a square plate whose top edge is held at 100 degrees.
local size, rounds = tonumber(arg[1] or 2048), tonumber(arg[2] or 5)
local STEPS, RATE = 20, 0.2

local function newPlate()
  local plate = {}
  for i = 1, size do
    plate[i] = {}
    for j = 1, size do plate[i][j] = i == 1 and 100 or 0 end
  end
  return plate
end

-- Returns the largest change.
local function step(old, new)
  local change = 0
  for i = 2, size - 1 do
    for j = 2, size - 1 do
      local around = old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]
      local flow = RATE * (around - 4 * old[i][j])
      new[i][j] = old[i][j] + flow
      change = math.max(change, math.abs(flow))
    end
  end
  return change
end

local old, new = newPlate(), newPlate()
for _ = 1, rounds do
  local change
  for _ = 1, STEPS do
    change = step(old, new)
    old, new = new, old
  end
  print(string.format("%.17g", change + old[3][math.ceil(size / 2)]))
end
