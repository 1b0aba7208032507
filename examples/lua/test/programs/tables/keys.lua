local key = {}
local t = { "one", [1.5] = "half", ["1"] = "text", [true] = "yes", [false] = "no", [key] = "table", [print] = "function" }
print(t[1], t[1.0], t[1.5], t["1"], t[true], t[false], t[key], t[{}], t[print], t[nil], t[0 / 0]) -- expect: one	one	half	text	yes	no	table	nil	function	nil	nil
local zero = 0
t[-zero], t[-1], t[2 ^ 31], t[2 ^ 53], t[1 / zero] = "zero", "minus", "big", "bigger", "endless"
print(t[0], t[-1], t[2147483648], t[2 ^ 53], t[math.huge], #t) -- expect: zero	minus	big	bigger	endless	1
t.__proto__, t.length = 1, 2
print(t.__proto__, t.length, t.constructor, t.metatable, ({}).__proto__) -- expect: 1	2	nil	nil	nil
print(unpack({ [1] = "keyed", "listed", [2] = "b"; x = 1, })) -- expect: listed	b
local function field(object) return object.x end
local point = { x = 1, y = 2 }
print(field(point), field({ y = 1, x = "s" }), field({}), field({ x = false })) -- expect: 1	s	nil	false
point.x = nil
print(field(point), next(point)) -- expect: nil	y	2
point.x = 3
print(field(point)) -- expect: 3
local many, total = {}, 0
for i = 1, 300 do many["k" .. i] = i end
for i = 1, 300, 2 do many["k" .. i] = nil end
for _, v in pairs(many) do total = total + v end
print(total, many.k2, many.k3) -- expect: 22650	2	nil
