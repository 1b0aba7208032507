local function readLimit() local v for _ = 1, 20 do v = limit end return v end
limit = 1
print(readLimit(), _G.limit, _G._G == _G, _VERSION) -- expect: 1	1	true	Lua 5.1
_G["lim" .. "it"] = 2
print(readLimit()) -- expect: 2
rawset(_G, "limit", nil)
print(readLimit()) -- expect: nil
setmetatable(_G, { __index = function(_, k) return "default " .. k end, __newindex = function(_, k) error("undeclared " .. k, 2) end })
print(readLimit(), pcall(function() limit = 3 end)) -- expect: default limit	false	environments/globals.lua:9: undeclared limit
setmetatable(_G, nil)
local floor = math.floor
local function rounded() local v for _ = 1, 20 do v = math.floor(2.5) end return v end
print(rounded()) -- expect: 2
math.floor = math.ceil
print(rounded()) -- expect: 3
math.floor = floor
