-- LuaSrcDiet minifies three programs.
package.path = "./?.lua;./?/init.lua"
local diet = require("luasrcdiet")
diet.DEFAULT_OPTS.srcequiv = false -- That check needs string.dump.
local PATHS = { "samples/LuaSrcDiet.lua", "../LibDeflate/LibDeflate.lua", "../tl/tl.lua" }
for _, path in ipairs(PATHS) do
  print(diet.optimize(diet.DEFAULT_OPTS, assert(io.open(path)):read("*a")))
end
