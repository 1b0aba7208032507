local function counter()
  local n = 0
  return function() n = n + 1 return n end, function() return n end
end
local bump, read = counter()
local other = counter()
print(bump(), bump(), other(), read()) -- expect: 1	2	1	2
local made = {}
for i = 1, 2 do made[#made + 1] = function() i = i + 10 return i end end
for _, v in ipairs({ "a", "b" }) do made[#made + 1] = function() return v end end
local k = 0
while true do
  k = k + 1
  local copy = k
  made[#made + 1] = function() return copy * 100 + k end
  if k == 2 then break end
end
repeat local last = k; k = k + 1 until (function() made[#made + 1] = function() return last end return last == 3 end)()
print(made[1](), made[1](), made[2](), made[3](), made[4](), made[5](), made[6](), made[7](), made[8]()) -- expect: 11	21	12	a	b	104	204	2	3
local function nest(a) return function(b) return function(c) a = a + 1 return a + b + c end end end
local inner = nest(1)(10)
print(inner(100), inner(100), nest(1)(10)(100)) -- expect: 112	113	112
local function factorial(n) if n == 0 then return 1 end return n * factorial(n - 1) end
local original = factorial
print(original(5)) -- expect: 120
factorial = function() return 0 end
print(original(5)) -- expect: 0
local escaped
pcall(function() local v = "kept"; escaped = function() return v end; error() end)
print(escaped(), counter() == counter()) -- expect: kept	false
local late
local function peek() return late end
print(peek()) -- expect: nil
late = 1
print(peek()) -- expect: 1
