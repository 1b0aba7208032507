-- A pipeline of generators: the squares of the numbers that are no multiples of three.
local function range(count)
  return coroutine.wrap(function()
    for i = 1, count do coroutine.yield(i) end
  end)
end

local function filter(source, keeps)
  return coroutine.wrap(function()
    for value in source do
      if keeps(value) then coroutine.yield(value) end
    end
  end)
end

local function map(source, change)
  return coroutine.wrap(function()
    for value in source do coroutine.yield(change(value)) end
  end)
end

local sum = 0
for _ = 1, 60 do
  local kept = filter(range(100000), function(n) return n % 3 ~= 0 end)
  for square in map(kept, function(n) return n * n end) do sum = (sum + square) % 1000003 end
end
print(sum)
