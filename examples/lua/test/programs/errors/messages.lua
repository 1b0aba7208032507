local function try(f, ...) return (select(2, pcall(f, ...))) end
local up, t = nil, { inner = {} }
print(try(function() return missing.x end)) -- expect: errors/messages.lua:3: attempt to index global 'missing' (a nil value)
print(try(function() local v; v.x = 1 end)) -- expect: errors/messages.lua:4: attempt to index local 'v' (a nil value)
print(try(function() return up[1] end)) -- expect: errors/messages.lua:5: attempt to index upvalue 'up' (a nil value)
print(try(function() return t.inner.a.b end)) -- expect: errors/messages.lua:6: attempt to index field 'a' (a nil value)
print(try(function() return t[1][2] end)) -- expect: errors/messages.lua:7: attempt to index field '?' (a nil value)
print(try(function() missing() end)) -- expect: errors/messages.lua:8: attempt to call global 'missing' (a nil value)
print(try(function() t.inner.f() end)) -- expect: errors/messages.lua:9: attempt to call field 'f' (a nil value)
print(try(function() t:method() end)) -- expect: errors/messages.lua:10: attempt to call method 'method' (a nil value)
print(try(function() up:method() end)) -- expect: errors/messages.lua:11: attempt to index upvalue 'up' (a nil value)
print(try(function() (1)() end)) -- expect: errors/messages.lua:12: attempt to call a number value
print(try(function(a) return a + 1 end)) -- expect: errors/messages.lua:13: attempt to perform arithmetic on local 'a' (a nil value)
print(try(function(a) return 1 - a end, "text")) -- expect: errors/messages.lua:14: attempt to perform arithmetic on local 'a' (a string value)
print(try(function() return "2" * t end)) -- expect: errors/messages.lua:15: attempt to perform arithmetic on upvalue 't' (a table value)
print(try(function() return -t.inner end)) -- expect: errors/messages.lua:16: attempt to perform arithmetic on field 'inner' (a table value)
print(try(function() return #up end)) -- expect: errors/messages.lua:17: attempt to get length of upvalue 'up' (a nil value)
print(try(function(n) return #n end, 5)) -- expect: errors/messages.lua:18: attempt to get length of local 'n' (a number value)
print(try(function() return "a" .. t.name .. "b" end)) -- expect: errors/messages.lua:19: attempt to concatenate field 'name' (a nil value)
print(try(function(flag) return flag .. 1 end, true)) -- expect: errors/messages.lua:20: attempt to concatenate local 'flag' (a boolean value)
print(try(function() return 1 < "2" end)) -- expect: errors/messages.lua:21: attempt to compare number with string
print(try(function() return t >= t.inner end)) -- expect: errors/messages.lua:22: attempt to compare two table values
print(try(function() return up > 1 end)) -- expect: errors/messages.lua:23: attempt to compare number with nil
print(try(function() t[nil] = 1 end)) -- expect: errors/messages.lua:24: table index is nil
print(try(function() t[0 / 0] = 1 end)) -- expect: errors/messages.lua:25: table index is NaN
print(try(function() return { [up] = 1 } end)) -- expect: errors/messages.lua:26: table index is nil
print(try(function() for _ = "a", 2 do end end)) -- expect: errors/messages.lua:27: 'for' initial value must be a number
print(try(function() for _ = 1, t do end end)) -- expect: errors/messages.lua:28: 'for' limit must be a number
print(try(function() for _ = 1, 2, up do end end)) -- expect: errors/messages.lua:29: 'for' step must be a number
print(try(function() for _ in 5 do end end)) -- expect: errors/messages.lua:30: attempt to call a number value
print(try(function() ("x").y = 1 end)) -- expect: errors/messages.lua:31: attempt to index a string value
print(try(function() ipairs() end)) -- expect: errors/messages.lua:32: bad argument #1 to 'ipairs' (table expected, got no value)
print(try(function() setmetatable({}, 1) end)) -- expect: errors/messages.lua:33: bad argument #2 to 'setmetatable' (nil or table expected)
print(try(function() select(0) end)) -- expect: errors/messages.lua:34: bad argument #1 to 'select' (index out of range)
print(try(function() tonumber("1", 99) end)) -- expect: errors/messages.lua:35: bad argument #2 to 'tonumber' (base out of range)
print(try(function() math.floor("x") end)) -- expect: errors/messages.lua:36: bad argument #1 to 'floor' (number expected, got string)
print(try(function() ("x"):rep({}) end)) -- expect: errors/messages.lua:37: bad argument #1 to 'rep' (number expected, got table)
print(try(function() local renamed = string.rep; renamed() end)) -- expect: errors/messages.lua:38: bad argument #1 to 'renamed' (string expected, got no value)
print(try(function() local o = { len = string.len }; o:len() end)) -- expect: errors/messages.lua:39: calling 'len' on bad self (string expected, got table)
