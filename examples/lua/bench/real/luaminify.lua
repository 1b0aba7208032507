-- LuaMinify parses three programs, and prints each of them tidied and then minified.
package.path = "./?.lua"

-- The minifier draws names at random, and each Lua has its own generator.
local seed = 7
function math.random(low, high)
  seed = seed * 16807 % 2147483647
  return low + seed % (high - low + 1)
end

local parser, tidy, minify = require("ParseLua"), require("FormatBeautiful"), require("FormatMini")
local PATHS = { "ParseLua.lua", "../argparse/src/argparse.lua", "../LibDeflate/LibDeflate.lua" }
for _, path in ipairs(PATHS) do
  local _, tree = assert(parser.ParseLua(assert(io.open(path)):read("*a")))
  print(tidy(tree))
  print(minify(tree))
end
