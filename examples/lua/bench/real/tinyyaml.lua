-- lua-tinyyaml reads the configuration files of several projects.
math.pow = math.pow or function(base, exponent) return base ^ exponent end -- Lua 5.4 lacks it.
local yaml = dofile("tinyyaml.lua")
local PATHS = {
  "spec/example.yaml",
  "../Penlight/.github/workflows/unix_build.yml",
  "../luacheck/.github/workflows/deploy.yml",
  "../luacheck/.github/workflows/luacheck.yml",
  "../LibDeflate/.github/workflows/check_format.yml",
  "../djot.lua/.github/workflows/ci.yml",
}

local function flatten(value, path, lines)
  if type(value) == "table" then
    for key, child in pairs(value) do flatten(child, path .. "/" .. tostring(key), lines) end
  elseif value == value then -- The sign with which NaN is printed varies.
    local text = type(value) == "number" and ("%.14g"):format(value) or tostring(value)
    lines[#lines + 1] = path .. " = " .. text
  end
  return lines
end

for _, path in ipairs(PATHS) do
  local text, document = assert(io.open(path)):read("*a"), nil
  for _ = 1, 60 do document = yaml.parse(text) end
  local lines = flatten(document, "", {})
  table.sort(lines)
  print(table.concat(lines, "\n"))
end
