local a, b, c = 1, 2
print(a, b, c) -- expect: 1	2	nil
a, b, c = b, c, a
print(a, b, c) -- expect: 2	nil	1
local i, t = 3, {}
i, t[i] = i + 1, 20
print(i, t[3], t[4]) -- expect: 4	20	nil
t[i], i = 30, i + 1
print(i, t[4], t[5]) -- expect: 5	30	nil
local old = t
t, t.x = {}, "old"
print(old.x, t.x) -- expect: old	nil
local log = ""
local function note(name, ...) log = log .. name return ... end
a, b = note("a", 1), note("b", 2), note("c", 3)
note("t", t)[note("k", 1)] = note("v", 2)
print(a, b, log) -- expect: 1	2	abctkv
a, b, c = note("", 1, 2), note("", 3, 4, 5)
print(a, b, c) -- expect: 1	3	4
a, a = 1, 2
t.y, t.y = 1, 2
print(a, t.y) -- expect: 1	1
local shadow = 1
do local shadow = shadow + 1; local shadow = shadow * 10; a = shadow end
print(shadow, a) -- expect: 1	20
local fresh = {}
for n = 1, 3 do local v; fresh[n] = tostring(v); v = n end
print(unpack(fresh)) -- expect: nil	nil	nil
