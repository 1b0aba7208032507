local meta = {}
local function name(v) return type(v) == "table" and v.name or tostring(v) end
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat" }) do
  meta["__" .. event] = function(a, b) return event .. "(" .. name(a) .. "," .. name(b) .. ")", "dropped" end
end
meta.__unm = function(a) return "unm(" .. a.name .. ")" end
meta.__call = function(self, ...) return self.name, ... end
meta.__tostring = function(self) return "<" .. self.name .. ">" end
meta.__len = function() return "ignored for tables" end
local function new(n, m) return setmetatable({ name = n }, m or meta) end
local a, b = new("a"), new("b")
print(a + b, a - 1, 2 * a, a / "3", "x" % a, a ^ nil, -a, #a) -- expect: add(a,b)	sub(a,1)	mul(2,a)	div(a,3)	mod(x,a)	pow(a,nil)	unm(a)	0
print(a .. b, 1 .. a, "x" .. "y" .. a, a .. "x" .. 2) -- expect: concat(a,b)	concat(1,a)	xconcat(y,a)	concat(a,x2)
print(a, tostring(b), a(1, 2)) -- expect: <a>	<b>	a	1	2
print(pcall(a, "through pcall")) -- expect: true	a	through pcall
meta.__lt = function(x, y) return x.name < y.name and 1 or nil end
print(a < b, a > b, a <= b, a >= b, a <= a) -- expect: true	false	true	false	true
meta.__le = function() return false end
print(a <= b, a == new("a")) -- expect: false	false
meta.__eq = function(x, y) return x.name == y.name and "yes" end
print(a == new("a"), a ~= new("a"), a == b, a == 1, rawequal(a, new("a"))) -- expect: true	false	false	false	false
print(a == new("a", { __eq = meta.__eq }), a == new("a", { __eq = function() return true end })) -- expect: true	false
print(pcall(function() return a < new("c", { __lt = function() return true end }) end)) -- expect: false	metatables/operators.lua:23: attempt to compare two table values
print(pcall(function() return a < 1 end)) -- expect: false	metatables/operators.lua:24: attempt to compare table with number
meta.__add = a
print(b + 1) -- expect: a
meta.__add = nil
print(pcall(function() return b + 1 end)) -- expect: false	metatables/operators.lua:28: attempt to perform arithmetic on upvalue 'b' (a table value)
