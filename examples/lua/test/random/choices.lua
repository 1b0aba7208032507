-- Seeded choices that come out the same in every Lua, for the programs that follow this text.
local state = SEED
local function random(n)
  state = state * 16807 % 2147483647
  return state % n + 1
end
local function pick(list) return list[random(#list)] end
local function several(list, most)
  local text = ""
  for _ = 1, random(most + 1) - 1 do text = text .. pick(list) end
  return text
end

-- One line of ASCII.
local function show(...)
  local line = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    line[i] = type(value) == "string" and table.concat({ "s", value:byte(1, -1) }, ".") or tostring(value)
  end
  print(table.concat(line, " "))
end
