-- One loop of each kind that needs more than independent iterations. The third argument picks one.
local n, rounds = tonumber(arg[1] or 4000000), tonumber(arg[2] or 5)
local kinds = {}

local function list(length, item)
  local items = {}
  for i = 1, length do items[i] = item(i) end
  return items
end

local function numbers(length)
  return list(length, function(i) return i * 37 % 1009 / 1009 + 0.5 end)
end

-- Each of these makes its data, and returns the work of a round.
function kinds.rows()
  local function matrix() return list(n, function() return numbers(n) end) end
  local a, b, c = matrix(), matrix(), matrix()
  return function()
    for i = 1, n do
      for j = 1, n do
        local sum = 0
        for k = 1, n do sum = sum + a[i][k] * b[k][j] end
        c[i][j] = sum
      end
    end
    return c[1][n] + c[n][1]
  end
end

function kinds.count()
  local x = numbers(n)
  return function()
    local steps = 0
    for i = 1, n do
      local v = x[i]
      for _ = 1, 60 do v = 3.9 * v * (1.5 - v) / 1.5 end
      steps = steps + math.floor(v * 10)
    end
    return steps
  end
end

function kinds.sum()
  local x = numbers(n)
  return function()
    local sum = 0
    for i = 1, n do sum = sum + math.exp(math.sin(x[i])) * math.log(x[i] + math.cos(x[i])) end
    return sum
  end
end

function kinds.place()
  local x = numbers(n)
  return function()
    local least, place = math.huge, nil
    for i = 1, n do
      local v = math.exp(math.sin(x[i] * i)) * math.log(x[i] + math.cos(x[i]))
      if v < least then least, place = v, i end
    end
    return place + least
  end
end

function kinds.scratch()
  local x, y = numbers(n), numbers(n)
  return function()
    for i = 1, n do
      local t = {} -- De Casteljau's points on a curve of degree 11.
      for k = 1, 12 do t[k] = k % 5 end
      for last = 11, 1, -1 do
        for k = 1, last do t[k] = t[k] + (t[k + 1] - t[k]) * x[i] end
      end
      y[i] = t[1]
    end
    return y[1] + y[n]
  end
end

local round = kinds[arg[3] or "sum"]()
for _ = 1, rounds do print(string.format("%.17g", round())) end
