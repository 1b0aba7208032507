print(pcall(function(...) return ... end, 1, nil, 3)) -- expect: true	1	nil	3
print(pcall(error)) -- expect: false	nil
print(pcall(error, "plain")) -- expect: false	plain
print(pcall(function() error("positioned") end)) -- expect: false	errors/protected-calls.lua:4: positioned
print(pcall(function() error("bare", 0) end)) -- expect: false	bare
print(pcall(function() error(42) end)) -- expect: false	errors/protected-calls.lua:6: 42
print(select(2, pcall(function() error({ code = 7 }) end)).code) -- expect: 7
local function check(v) if not v then error("the caller's fault", 2) end end
local function caller()
  check(false)
end
print(pcall(caller)) -- expect: false	errors/protected-calls.lua:10: the caller's fault
print(pcall(function() return check(false) end)) -- expect: false	the caller's fault
print(pcall(pcall, error, "inner")) -- expect: true	false	inner
print(pcall(nil)) -- expect: false	attempt to call a nil value
print(assert(1, "unused", 3)) -- expect: 1	unused	3
print(pcall(assert, false)) -- expect: false	assertion failed!
print(pcall(function() assert(nil, "message") end)) -- expect: false	errors/protected-calls.lua:18: message
print(xpcall(function() return 1, 2 end, print)) -- expect: true	1	2
print(xpcall(function() error("e") end, function(message) return "handled " .. message, "dropped" end)) -- expect: false	handled errors/protected-calls.lua:20: e
print(xpcall(caller, debug.traceback) == false, (xpcall(error, error))) -- expect: true	false
local caught, progress = 0, 0
for i = 1, 300 do
  local ok, value = pcall(function() progress = progress + 1; if i % 3 == 0 then error(i, 0) end progress = progress + 1 end)
  if not ok then caught = caught + value end
end
print(caught, progress) -- expect: 15150	500
print(pcall(string.gsub, "abc", "b", function() error("from a callback") end)) -- expect: false	errors/protected-calls.lua:28: from a callback
local function fails() error("again") end
print(xpcall(fails, fails)) -- expect: false	error in error handling
print(xpcall(fails, function() return select(2, xpcall(fails, debug.traceback)):match("again") end)) -- expect: false	again

local function runaway() return pcall(runaway) end
local function rethrow() error(select(2, pcall(rethrow)), 0) end
print((select(-1, runaway())), pcall(rethrow)) -- expect: C stack overflow	false	C stack overflow
local function nest(depth) return depth == 0 or select(2, pcall(nest, depth - 1)) end
print(nest(40)) -- expect: true
