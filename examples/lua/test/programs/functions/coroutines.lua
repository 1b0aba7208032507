local thread = coroutine.create(function(a, b)
  local x, y = coroutine.yield(a + b, coroutine.status(coroutine.running()))
  return coroutine.yield(), x * y
end)
print(type(thread), coroutine.status(thread), coroutine.running()) -- expect: thread	suspended	nil
print(coroutine.resume(thread, 1, 2)) -- expect: true	3	running
print(coroutine.resume(thread, 3, 4)) -- expect: true
print(coroutine.resume(thread, 5, 6)) -- expect: true	5	12
print(coroutine.resume(thread)) -- expect: false	cannot resume dead coroutine
print(pcall(coroutine.yield)) -- expect: false	attempt to yield across metamethod/C-call boundary

local outer
outer = coroutine.create(function()
  return coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)()
end)
print(coroutine.resume(outer)) -- expect: true	normal	false	cannot resume normal coroutine

-- A recursive generator.
local function walk(depth)
  if depth == 0 then return end
  walk(depth - 1)
  coroutine.yield(depth)
  walk(depth - 1)
end
local sum = 0
for depth in coroutine.wrap(function() walk(7) end) do sum = sum + depth end
print(sum) -- expect: 247

-- Code that is discarded while it is suspended.
scale = 1
local scaled = coroutine.wrap(function() for i = 1, 99 do coroutine.yield(i * scale) end end)
for _ = 1, 60 do scaled() end
scale = "0.5"
print(scaled()) -- expect: 30.5

-- A long chain of tail calls.
local function countdown(n)
  if n % 300 == 0 then coroutine.yield(n) end
  if n > 0 then return countdown(n - 1) end
end
local ticks = coroutine.wrap(countdown)
print(ticks(900), ticks(), ticks(), ticks(), ticks()) -- expect: 900	600	300	0

-- Errors, and the stacks of other threads.
local function fail(problem)
  local kept = 7
  coroutine.yield()
  error(problem, 0)
end
local failing = coroutine.create(fail)
coroutine.resume(failing, "boom")
print(debug.getinfo(failing, 1, "l").currentline, debug.getlocal(failing, 1, 2)) -- expect: 47	kept	7
print(coroutine.resume(failing)) -- expect: false	boom
print(debug.getinfo(failing, 1, "l").currentline, coroutine.status(failing)) -- expect: 48	dead
print(select(2, pcall(coroutine.wrap(function() error({ code = 3 }) end))).code) -- expect: 3
print(coroutine.wrap(function() return debug.getinfo(2) == nil end)()) -- expect: true

local function nest() return coroutine.wrap(nest)() end
print(select(2, pcall(nest)):match("stack overflow")) -- expect: stack overflow

-- Each thread has its own globals for what it loads.
print(coroutine.wrap(function()
  setfenv(0, { scale = 9 })
  return loadstring("return scale")()
end)(), loadstring("return scale")()) -- expect: 9	0.5

-- A wrapped coroutine keeps the stack of its error too.
local wrapped
pcall(coroutine.wrap(function() wrapped = coroutine.running() error("boom") end))
print(debug.getinfo(wrapped, 0, "n").name) -- expect: error
