local function show(list, last)
  local parts = {}
  for i = 1, last or #list do parts[i] = tostring(list[i]) end
  return table.concat(parts, " ")
end

local list = { 1, 2, 3 }
table.insert(list, 2, "two")
table.insert(list, 5, 4.5)
table.insert(list, 8, "far")
print(show(list, 8)) -- expect: 1 two 2 3 4.5 nil nil far
list = { "a", "b", "c" }
table.insert(list, 0, "zero")
print(list[0], show(list, 4)) -- expect: zero	nil a b c
list = { 1, 2, 3, 4 }
print(table.remove(list, 2), table.remove(list), show(list), table.getn(list)) -- expect: 2	4	1 3	2
print(select("#", table.remove({})), select("#", table.remove(list, 7)), select("#", table.remove(list, 0))) -- expect: 0	0	0
table.insert(list, nil)
print(#list, table.maxn({ [2.5] = 1, [-4] = 1, x = 1 }), table.maxn({})) -- expect: 2	2.5	0

local queue, sum = {}, 0
for i = 1, 1100 do
  table.insert(queue, i)
  table.insert(queue, 1, -i / 2)
  if i % 5 > 0 then sum = sum + table.remove(queue, 1) + table.remove(queue) end
end
print(#queue, sum, queue[1], queue[#queue]) -- expect: 440	242000	-550	1100

-- Metamethods are not consulted.
local guarded = setmetatable({}, { __index = error, __newindex = error })
table.insert(guarded, "raw")
print(table.concat(guarded), table.remove(guarded)) -- expect: raw	raw

print(table.concat({ 1, 2.5, "x", 1e100 }, ", "), table.concat({}, "x"), table.concat({ 1, 2, 3 }, 0, 2)) -- expect: 1, 2.5, x, 1e+100		203
print(table.concat({ "a", "b" }, "-", 3), table.concat({ [-1] = "m", [0] = "z", "o" }, "", -1, 1)) -- expect: 	mzo
print(pcall(function() table.concat({ 1, {}, 3 }) end)) -- expect: false	library/table.lua:36: invalid value (table) at index 2 in table for 'concat'
print(pcall(function() table.concat({ "a" }, "", 1, 2) end)) -- expect: false	library/table.lua:37: invalid value (nil) at index 2 in table for 'concat'
print(pcall(function() table.insert({}) end)) -- expect: false	library/table.lua:38: wrong number of arguments to 'insert'
print(pcall(function() table.insert({}, 1, 2, 3) end)) -- expect: false	library/table.lua:39: wrong number of arguments to 'insert'
print(pcall(function() table.insert(nil, 1) end)) -- expect: false	library/table.lua:40: bad argument #1 to 'insert' (table expected, got nil)
print(pcall(function() table.insert({}, "first", 1) end)) -- expect: false	library/table.lua:41: bad argument #2 to 'insert' (number expected, got string)
print(pcall(function() table.setn({}, 1) end)) -- expect: false	library/table.lua:42: 'setn' is obsolete

sum = 0
print(select("#", table.foreach({ a = 1, b = 2, 4 }, function(_, v) sum = sum + v end)), sum) -- expect: 0	7
print(table.foreachi({ 5, 6, 7 }, function(i, v) if v > 5 then return i, v end end)) -- expect: 2
print(table.foreach({ key = false }, function(_, v) return v end)) -- expect: false
