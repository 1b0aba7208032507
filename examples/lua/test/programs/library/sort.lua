local function sorted(list, before)
  table.sort(list, before)
  return table.concat(list, " ")
end

print(sorted({}), sorted({ 1 }), sorted({ 2, 1 }), sorted({ 2, 3, 1 }), sorted({ 4, -1.5, 3, 1e9, 0 })) -- expect: 	1	1 2	1 2 3	-1.5 0 3 4 1000000000
print(sorted({ "pear", "Fig", "", "apple", "10", "9" }), sorted({ 1, 2, 3, 4 }, function(a, b) return a > b end)) -- expect:  10 9 Fig apple pear	4 3 2 1

-- The order of equal elements is that of lua5.1.
local numbers = {}
for i = 1, 24 do numbers[i] = i end
print(sorted(numbers, function(a, b) return a % 3 < b % 3 end)) -- expect: 24 15 9 18 21 6 12 3 1 7 19 22 4 16 13 10 17 2 5 23 20 11 14 8
local records, comparisons, hash = {}, 0, 0
for i = 1, 1500 do records[i] = { key = i * 7919 % 61, id = i } end
table.sort(records, function(a, b)
  comparisons = comparisons + 1
  return a.key < b.key
end)
for _, record in ipairs(records) do hash = (hash * 31 + record.id) % 1000003 end
print(comparisons, hash) -- expect: 15972	598704

local Version = { __lt = function(a, b) return a[1] < b[1] end }
local versions = {}
for i = 1, 9 do versions[i] = setmetatable({ i * 4 % 9 }, Version) end
table.sort(versions)
print(versions[1][1], versions[5][1], versions[9][1]) -- expect: 0	4	8

-- A comparator may sort, at the same place.
local function sort_nested(list)
  table.sort(list, function(a, b)
    if type(a) == "number" then return a < b end
    return sort_nested(a)[1] < sort_nested(b)[1]
  end)
  return list
end
print(unpack(sort_nested({ { 9, 5, 7, 6 }, { 8, 2, 3, 4 }, { 6, 4, 9, 7 }, { 3, 1, 2, 5 } })[2])) -- expect: 2	3	4	8

local list = { 5, 4, 3, 2, 1 }
print(pcall(function() table.sort(list, function() return true end) end)) -- expect: false	library/sort.lua:39: invalid order function for sorting
print(pcall(function() table.sort({ 1, 1, 1, 1, 1 }, function(a, b) return a <= b end) end)) -- expect: false	library/sort.lua:40: attempt to compare nil with number
print(pcall(function() table.sort({ 1, "two", 3 }) end)) -- expect: false	attempt to compare string with number
print(pcall(function() table.sort({ {}, {} }) end)) -- expect: false	attempt to compare two table values
print(pcall(function() table.sort({ 1, 2 }, "up") end)) -- expect: false	library/sort.lua:43: bad argument #2 to 'sort' (function expected, got string)
list = { 6, 5, 4, 3, 2, 1 }
print(pcall(table.sort, list, function(a, b) return a == 3 and error("three", 0) or a < b end)) -- expect: false	three
print(unpack(list)) -- expect: 1	3	2	4	5	6
print(pcall(function() table.sort({ 1, 2 }, function() error("level 2 is sort", 2) end) end)) -- expect: false	level 2 is sort
print(pcall(function() table.sort({ 1, 2 }, function() error("level 3 is its caller", 3) end) end)) -- expect: false	library/sort.lua:48: level 3 is its caller
