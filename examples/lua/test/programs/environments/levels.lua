-- The closure at a level is found however late a program asks, here only once its callers are hot.
local ask = function() end
local function make(name)
  local self
  self = function(depth)
    local _ = name
    if depth > 0 then return (self(depth - 1)) end
    return (ask())
  end
  return self
end
local function through(f) return (function() local result = f(0); return result, f end)() end
local a, b = make("a"), make("b")
for _ = 1, 1500 do a(1) b(1) through(a) end

local library = debug
local function closureAt(level) return library["get" .. "info"](level + 1, "f").func end
ask = function() return (closureAt(2)) end
print(a(0) == a, b(3) == b, through(a) == a, through(b) == b) -- expect: true	true	true	true

-- A closure that only the stack holds is the same one that its maker has.
ask = function() return (closureAt(3)) end
local function temporary(f)
  local count = 0
  local function inner() count = count + 1; return (f(0)) end
  local found = inner()
  ask = function() end
  if found then found() end
  return found == inner, count
end
print(temporary(a)) -- expect: true	2
for _ = 1, 1500 do temporary(a) end
ask = function() return (closureAt(3)) end
print(temporary(a)) -- expect: true	2

-- Each closure has its own environment, also in a running loop and in an error handler.
local get, set = _G["get" .. "fenv"], _G["set" .. "fenv"]
local function looping()
  return function(environment)
    for i = 1, 6000 do if i == 6000 then set(1, environment) end end
    return who
  end
end
local first, second = looping(), looping()
print(first { who = 1 }, second { who = 2 }, get(first).who) -- expect: 1	2	1

local function failing() return function() local _ = (nil).field end end
local one, other = failing(), failing()
local function handler() return (closureAt(2)) end
print(select(2, xpcall(one, handler)) == one, select(2, xpcall(other, handler)) == other) -- expect: true	true
