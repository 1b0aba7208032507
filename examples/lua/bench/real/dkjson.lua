-- dkjson reads and writes a configuration file, then a long list of records.
local json = dofile("dkjson.lua")
local sample = assert(io.open("../LuLPeg/tests/servlet.json")):read("*a")

local function keysOf(value, keys)
  for key, child in pairs(value) do
    if type(key) == "string" then keys[#keys + 1] = key end
    if type(child) == "table" then keysOf(child, keys) end
  end
  return keys
end

local keyorder = keysOf(json.decode(sample), { "number", "text", "words", "ratio", "blank" })
table.sort(keyorder)

local lines = {}
for text in io.lines("dkjson.lua") do
  local words = {}
  for word in text:gmatch("%S+") do words[#words + 1] = word end
  lines[#lines + 1] =
    { number = #lines + 1, text = text, words = words, ratio = #words + 0.25, blank = #words == 0 }
end

local size, output = 0, nil
for _ = 1, 200 do
  output = json.encode(json.decode(sample), { indent = true, keyorder = keyorder })
  size = size + #output
end
print(output)
for _ = 1, 5 do
  output = json.encode(lines, { keyorder = keyorder })
  lines = assert(json.decode(output))
  size = size + #output
end
print(output, size)
