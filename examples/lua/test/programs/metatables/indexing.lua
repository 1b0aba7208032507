local Base = { kind = "base" }
Base.__index = Base
function Base:describe() return self.kind .. ":" .. self:size() end
function Base:size() return 0 end
local Derived = setmetatable({ kind = "derived" }, Base)
Derived.__index = Derived
local object = setmetatable({}, Derived)
local function describe() local text for _ = 1, 20 do text = object:describe() end return text end
print(describe()) -- expect: derived:0
function Derived:size() return 1 end
print(describe()) -- expect: derived:1
object.size = function() return 2 end
print(describe()) -- expect: derived:2
object.size, Derived.size = nil, nil
print(describe()) -- expect: derived:0
Derived.__index = function(_, key) return key == "kind" and "computed" or Base[key], "dropped" end
print(describe(), object.missing) -- expect: computed:0	nil
setmetatable(object, Base)
print(describe(), rawget(object, "kind")) -- expect: base:0	nil
local store, log = {}, ""
local proxy = setmetatable({ own = 1 }, { __newindex = function(t, k, v) log = log .. k; rawset(t, k, v) end })
proxy.own = 2; proxy.a = 1; proxy.a = nil; proxy.a = 3; proxy[1] = nil
print(log, proxy.a) -- expect: aa1	3
local forwarder = setmetatable({}, { __newindex = store, __index = store })
forwarder.x, forwarder[1] = 5, false
print(rawget(forwarder, "x"), store.x, forwarder[1], #forwarder) -- expect: nil	5	false	0
local fibonacci = setmetatable({ 1, 1 }, { __index = function(t, n) t[n] = t[n - 1] + t[n - 2] return t[n] end })
print(fibonacci[40], setmetatable({}, { __index = "text" }).len == string.len) -- expect: 102334155	true
local loop = {}
setmetatable(loop, { __index = loop, __newindex = loop })
print(pcall(function() return loop.x end)) -- expect: false	metatables/indexing.lua:31: loop in gettable
print(pcall(function() loop.x = 1 end)) -- expect: false	metatables/indexing.lua:32: loop in settable
local guarded = setmetatable({}, { __metatable = "private" })
print(getmetatable(guarded), pcall(setmetatable, guarded, {})) -- expect: private	false	cannot change a protected metatable
print(getmetatable("").__index == string, getmetatable(1), ("x").missing) -- expect: true	nil	nil
