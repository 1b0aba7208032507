-- Constructors whose keys are all names, and large ones that hold only constants.
local function show(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = tostring(key) .. "=" .. tostring(t[key]) end
  table.sort(keys)
  return table.concat(keys, " ")
end

print(show({ x = 1, "a", y = nil, "b", z = false })) -- expect: 1=a 2=b x=1 z=false
print(show({ x = 1, y = 2, x = 3 })) -- expect: x=3 y=2
print(show({ x = 1, y = 2, x = nil })) -- expect: y=2

local point = { x = nil, y = 2 }
point.x = 1
point.y = nil
print(show(point)) -- expect: x=1

local function constructor(count, field)
  local fields = {}
  for n = 1, count do fields[n] = field:gsub("N", n) end
  return assert(loadstring("local v = ... return {" .. table.concat(fields, ",") .. "}"))
end

local wide = constructor(1200, "fN = v + N")(1)
print(wide.f1, wide.f1200, wide.f1201) -- expect: 2	1201	nil

local makeData = constructor(150, "{ id = N, 'a', nil, 'c', tags = { [N] = true } }")
local data = makeData()
print(#data, data[150].id, data[7][3], data[7].tags[7]) -- expect: 150	150	c	true
print(makeData()[1] == data[1]) -- expect: false

-- An item wins over a keyed field, however many there are.
print(constructor(150, "[N] = 'keyed', 'item'")()[150]) -- expect: item
print(pcall(constructor(150, "[nil] = N")) == false) -- expect: true

-- A field that has a value needs no handler.
local log = {}
local guarded = setmetatable({ x = 1 }, { __newindex = function(_, key) log[#log + 1] = key end })
for _ = 1, 2 do guarded.x = nil end
print(#log, guarded.x) -- expect: 1	nil
