local function inner()
  local text = debug.traceback("message")
  return text
end
local object = {}
function object:method() return (inner()) end
function object.field() return (object:method()) end
function global() return (object.field()) end
local function lines_of(text, count)
  return (text:match(("[^\n]*\n?"):rep(count)):gsub("\n\t?", " | "))
end
print(lines_of(global(), 6)) -- expect: message | stack traceback: | library/debug.lua:2: in function 'inner' | library/debug.lua:6: in function 'method' | library/debug.lua:7: in function 'field' | library/debug.lua:8: in function 'global' | 
print(lines_of(select(2, xpcall(function() error("thrown") end, debug.traceback)), 5)) -- expect: library/debug.lua:13: thrown | stack traceback: | [C]: in function 'error' | library/debug.lua:13: in function <library/debug.lua:13> | [C]: in function 'xpcall' | 
print(lines_of(debug.traceback("skipped", 0), 3), lines_of(debug.traceback(), 1)) -- expect: skipped | stack traceback: | [C]: in function 'traceback' | 	stack traceback: | 
print(debug.traceback(object) == object, debug.traceback(nil), lines_of(debug.traceback(12), 1)) -- expect: true	nil	12 | 
local function deep(n) return n == 0 and debug.traceback() or (deep(n - 1)) end
print(select(2, deep(50):gsub("\n", "")) < 25, deep(50):find("\n\t...\n", 1, true) ~= nil) -- expect: true	true

local chunk = loadstring("return debug.getinfo(1).func"); local function where()
  local own, caller = debug.getinfo(1), debug.getinfo(2, "Sl")
  return own.name, own.namewhat, own.what, own.currentline, own.linedefined, own.lastlinedefined,
    chunk() == chunk, caller.what, caller.currentline, caller.source, caller.short_src
end
print(where()) -- expect: where	local	Lua	20	19	23	true	main	24	@library/debug.lua	library/debug.lua
local info = debug.getinfo(print)
print(info.what, info.short_src, info.source, info.currentline, info.linedefined, info.func == print) -- expect: C	[C]	=[C]	-1	-1	true
info = debug.getinfo(loadstring("return 1", "=named"), "S")
print(info.what, info.short_src, info.source, info.currentline, debug.getinfo(100)) -- expect: main	named	=named	nil	nil
print(pcall(function() debug.getinfo("x") end)) -- expect: false	library/debug.lua:29: bad argument #1 to 'getinfo' (function or level expected)
print(pcall(function() debug.getinfo(1, "X") end)) -- expect: false	library/debug.lua:30: bad argument #2 to 'getinfo' (invalid option)
local protected = setmetatable({}, { __metatable = "locked" })
print(debug.getmetatable(protected).__metatable, debug.setmetatable(protected, nil), getmetatable(protected)) -- expect: locked	true	nil
