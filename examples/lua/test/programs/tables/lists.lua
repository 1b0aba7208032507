local list = {}
for i = 1, 50 do list[#list + 1] = i end
list[10], list[11], list[12] = 0.5, "s", false
print(#list, list[10], list[11], list[12], list[51]) -- expect: 50	0.5	s	false	nil
for i = 50, 21, -1 do list[i] = nil end
print(#list, #{ n = 3 }, #{ 1, 2, nil }, #{ nil }, #{ 1, nil, 3 }, #{ nil, nil, 3 }) -- expect: 20	0	2	0	3	3
local backward = {}
for i = 40, 1, -1 do backward[i] = i end
print(#backward, table.maxn({ 1, [70] = 1 })) -- expect: 40	70
local function pack(...) return { ... } end
print(unpack(pack(1, nil, 3))) -- expect: 1	nil	3
local queue = { "b" }
table.insert(queue, "d"); table.insert(queue, 1, "a"); table.insert(queue, 3, "c")
print(table.concat(queue), table.remove(queue), table.remove(queue, 1), table.concat(queue, ", ")) -- expect: abcd	d	a	b, c
local numbers = { 5, 2, 8, 1, 9, 3 }
table.sort(numbers)
print(table.concat(numbers, " ", 2, 5)) -- expect: 2 3 5 8
table.sort(numbers, function(a, b) return a > b end)
print(unpack(numbers)) -- expect: 9	8	5	3	2	1
