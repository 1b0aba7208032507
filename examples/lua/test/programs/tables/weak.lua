-- A weak table keeps the entries whose keys and values are still in use.
local key, value = {}, {}
for _, mode in ipairs { "k", "v", "kv" } do
  local cache = setmetatable({}, { __mode = mode })
  cache[key] = value
  collectgarbage()
  assert(cache[key] == value and getmetatable(cache).__mode == mode)
end
print("kept") -- expect: kept
