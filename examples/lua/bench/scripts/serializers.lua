-- Writes records as JSON and as MessagePack-like bytes, reads both back, and compares.
math.randomseed(5)

local escapes = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }
local unescapes = { ['"'] = '"', ["\\"] = "\\", n = "\n", t = "\t" }

local function sorted_keys(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

local function is_array(t)
  return t[1] ~= nil or next(t) == nil
end

local function to_json(value)
  local kind = type(value)
  if kind == "string" then return '"' .. value:gsub('[%c"\\]', escapes) .. '"' end
  if kind ~= "table" then return tostring(value) end
  local parts = {}
  if is_array(value) then
    for i, item in ipairs(value) do parts[i] = to_json(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for _, key in ipairs(sorted_keys(value)) do
    table.insert(parts, to_json(key) .. ": " .. to_json(value[key]))
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function skip(text, pos)
  return text:find("%S", pos) or #text + 1
end

local function read_string(text, pos)
  local result = ""
  while true do
    local stop = assert(text:find('["\\]', pos), "unfinished string")
    result = result .. text:sub(pos, stop - 1)
    if text:sub(stop, stop) == '"' then return result, stop + 1 end
    result, pos = result .. unescapes[text:sub(stop + 1, stop + 1)], stop + 2
  end
end

local function from_json(text, pos)
  pos = skip(text, pos or 1)
  local char = text:sub(pos, pos)
  if char == '"' then return read_string(text, pos + 1) end
  if char == "[" or char == "{" then
    local result, closer = {}, char == "[" and "]" or "}"
    pos = skip(text, pos + 1)
    while text:sub(pos, pos) ~= closer do
      local key = #result + 1
      if char == "{" then
        key, pos = from_json(text, pos)
        pos = skip(text, pos) + 1
      end
      result[key], pos = from_json(text, pos)
      pos = skip(text, pos)
      if text:sub(pos, pos) == "," then pos = pos + 1 end
    end
    return result, pos + 1
  end
  local word = text:match("^[%w.+-]+", pos)
  if word == "true" or word == "false" then return word == "true", pos + #word end
  return assert(tonumber(word), "bad value"), pos + #word
end

local packers = {}

local function pack(buffer, value)
  packers[type(value)](buffer, value)
  return buffer
end

function packers.boolean(buffer, value)
  buffer[#buffer + 1] = value and "\1" or "\0"
end

function packers.number(buffer, value)
  local n = value * 4
  buffer[#buffer + 1] = string.char(2, math.floor(n / 65536), math.floor(n / 256) % 256, n % 256)
end

function packers.string(buffer, value)
  buffer[#buffer + 1] = string.char(3, #value) .. value
end

function packers.table(buffer, value)
  buffer[#buffer + 1] = "\4"
  for key, item in pairs(value) do pack(pack(buffer, key), item) end
  buffer[#buffer + 1] = "\5"
end

local function unpack_value(bytes, pos)
  local tag = bytes:byte(pos)
  if tag <= 1 then
    return tag == 1, pos + 1
  elseif tag == 2 then
    local a, b, c = bytes:byte(pos + 1, pos + 3)
    return (a * 65536 + b * 256 + c) / 4, pos + 4
  elseif tag == 3 then
    local stop = pos + 1 + bytes:byte(pos + 1)
    return bytes:sub(pos + 2, stop), stop + 1
  end
  local result, key = {}, nil
  pos = pos + 1
  while bytes:byte(pos) ~= 5 do
    key, pos = unpack_value(bytes, pos)
    result[key], pos = unpack_value(bytes, pos)
  end
  return result, pos + 1
end

local function deep_equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not deep_equal(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local cities = { "Lyon", "Porto", "Graz", "Turku", 'The "Old" Town' }

local function customer(id)
  local orders = {}
  for i = 1, math.random(0, 5) do
    orders[i] = { sku = ("SKU-%05d"):format(math.random(99999)), price = math.random(4000) / 4, gift = i % 3 == 0 }
  end
  return {
    id = id, name = "Customer " .. id, active = id % 5 ~= 0, orders = orders,
    address = { city = cities[math.random(#cities)], lines = "Flat " .. id % 40 .. "\nMain Street" },
    scores = { math.random(100), math.random(100), math.random(100) },
    note = id % 7 == 0 and "C:\\files\tarchived" or nil,
  }
end

local json_size, packed_size = 0, 0
for batch = 1, 170 do
  local customers = {}
  for i = 1, 100 do customers[i] = customer(batch * 100 + i) end
  local json, packed = to_json(customers), table.concat(pack({}, customers))
  assert(deep_equal(customers, (from_json(json))))
  assert(deep_equal(customers, (unpack_value(packed, 1))))
  json_size, packed_size = json_size + #json, packed_size + #packed
end
print(to_json(customer(7)))
print(json_size, packed_size)
