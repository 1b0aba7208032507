-- Any border would do, but these are the ones that people see.
local function filled(count, hole)
  local list = {}
  for i = 1, count do list[i] = i end
  list[hole] = nil
  return list
end
print(#filled(5, 3), #filled(3, 2), #filled(4, 2), #filled(10, 4), #filled(5, 1)) -- expect: 5	1	4	10	5
local function at(...)
  local list = {}
  for _, index in ipairs({ ... }) do list[index] = true end
  return list
end
print(#at(1, 2, 4), #at(1, 3), #at(2), #at(1, 2, 3, 5), #at(1, 2, 3, 8)) -- expect: 4	1	0	3	3
local function count(...) return #{ ... } end
print(#{ 1, nil, 3, nil }, #{ nil, 2, nil }, count(1, 2, nil, 4, nil), count(1, nil, 3, 4, nil)) -- expect: 1	0	2	1

local backward, inOrder = {}, 0
for i = 40, 1, -1 do backward[i] = i end
for key in pairs(backward) do
  if key == inOrder + 1 then inOrder = key end
end
print(inOrder) -- expect: 40
