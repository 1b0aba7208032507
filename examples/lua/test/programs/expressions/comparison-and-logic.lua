local function order(a, b) return a < b, a <= b, a > b, a >= b, a == b, a ~= b end
print(order(1, 2)) -- expect: true	true	false	false	false	true
print(order(2, 2)) -- expect: false	true	false	true	true	false
print(order(0 / 0, 1)) -- expect: false	false	false	false	false	true
print(order("a", "B")) -- expect: false	false	true	true	false	true
print(order("10", "9")) -- expect: true	true	false	false	false	true
print(order("a\0b", "a\0c")) -- expect: true	true	false	false	false	true
print(order("\200", "z")) -- expect: false	false	true	true	false	true
print(1 == "1", nil == false, {} == {}, print == print, "a" .. "b" == "ab") -- expect: false	false	false	true	true
print(10 or error(), nil or "a", nil and 10, false and error(), false or nil, 0 and "", "" and 0) -- expect: 10	a	nil	false	nil		0
print(not nil, not 0, not "", not not false, not 1 == 2, 1 < 2 == true) -- expect: true	false	false	false	false	true
local function pick(c, a, b) return c and a or b end
print(pick(true, 1, 2), pick(false, 1, 2), pick(true, false, 2), pick(0 / 0, "nan", 2)) -- expect: 1	2	2	nan
local function two() return 1, 2 end
print(nil or two()) -- expect: 1
local function notLess(a, b) if not (a < b) then return "yes" end return "no" end
print(notLess(1, 2), notLess(0 / 0, 2)) -- expect: no	yes
