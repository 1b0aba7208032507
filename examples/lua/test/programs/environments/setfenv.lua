local function make() return function() value = (value or 0) + 1 return value end end
local one, two = setfenv(make(), { value = 10 }), setfenv(make(), { value = 20 })
print(one(), two(), one(), value, getfenv(one).value) -- expect: 11	21	12	nil	12
local function parent() return function() return name end end
setfenv(parent, { name = "inherited" })
local child = parent()
setfenv(parent, { name = "later" })
print(child(), parent()()) -- expect: inherited	later
local function switches()
  local before = type
  setfenv(1, { type = "changed" })
  return before == type, type
end
print(switches()) -- expect: false	changed
local function sandboxCaller() setfenv(2, { answer = 42 }) end
print((function() sandboxCaller() return answer end)()) -- expect: 42
print(getfenv() == _G, getfenv(0) == _G, getfenv(type) == _G, getfenv(1) == _G) -- expect: true	true	true	true
print(pcall(function() setfenv(type, {}) end)) -- expect: false	environments/setfenv.lua:18: 'setfenv' cannot change environment of given object
print(pcall(function() getfenv(100) end)) -- expect: false	environments/setfenv.lua:19: bad argument #1 to 'getfenv' (invalid level)
