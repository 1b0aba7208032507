print(require("string") == string, require("_G") == _G, package.loaded.table == table, package.config:sub(1, 1)) -- expect: true	true	true	/

for name in ("counter silent early circle made old"):gmatch("%a+") do package.loaded[name] = nil end
local loads = 0
function package.preload.counter(...)
  loads = loads + 1
  return { arguments = { ... } }
end
print(require("counter") == require("counter"), loads, unpack(require("counter").arguments)) -- expect: true	1	counter
package.preload.silent = function() end
package.preload.early = function(name) package.loaded[name] = "set by itself" end
print(require("silent"), require("early")) -- expect: true	set by itself
package.preload.circle = function() return require("circle"), 1 end
print(pcall(require, "circle")) -- expect: false	library/modules.lua:13: loop or previous error loading module 'circle'

local base = os.tmpname()
local function with_module(text, action)
  local file = assert(io.open(base .. "-disk.lua", "w"))
  file:write(text)
  file:close()
  package.loaded.disk = nil
  local ok, result = pcall(action, "disk")
  os.remove(base .. "-disk.lua")
  return ok, (tostring(result):gsub("%S*%-disk.lua", "FILE"):gsub("%s+", " "))
end
package.path, package.cpath = "/no/?.lua;" .. base .. "-?.lua", ""
print(with_module("#!/usr/bin/lua\r\nreturn 'from ' .. ...", require)) -- expect: true	from disk
print(with_module("return +", require)) -- expect: false	error loading module 'disk' from file FILE': FILE:1: unexpected symbol near '+'
print(with_module("\nerror('while loading')", require)) -- expect: false	FILE:2: while loading
os.remove(base)
package.path = "/no/?.lua;;/no/?/init.lua"
print((select(2, pcall(require, "a.b")):gsub("\n\t", " | "))) -- expect: module 'a.b' not found: | no field package.preload['a.b'] | no file '/no/a/b.lua' | no file '/no/a/b/init.lua'

table.insert(package.loaders, 2, function(name)
  return name == "made" and function() return 42 end or "\n\tnot made"
end)
print(require("made"), (select(2, pcall(require, "other")):gsub("\n\t", " | "))) -- expect: 42	module 'other' not found: | no field package.preload['other'] | not made | no file '/no/other.lua' | no file '/no/other/init.lua'

function package.preload.old()
  module("shapes.round", package.seeall, function(self) self.marked = true end)
  function area(r) return math.floor(math.pi * r * r) end
end
require("old")
print(shapes.round.area(10), area, shapes.round._NAME, shapes.round._PACKAGE, shapes.round.marked) -- expect: 314	nil	shapes.round	shapes.	true
table.remove(package.loaders, 2)
print(package.loaded["shapes.round"] == shapes.round._M) -- expect: true
taken = 1
print(pcall(function() module("taken.name") end)) -- expect: false	library/modules.lua:48: name conflict for module 'taken.name'
