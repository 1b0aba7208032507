local function copy(f) return assert(loadstring(string.dump(f))) end

local base, object = 10, {}
function object:add(n, --[[ ) ]] ...)
  -- The body starts late.

  if n == nil then error("no number") end
  return (base or 0) + n + select("#", ...), self
end
local add = copy(object.add)
print(add("self", 1, nil, nil))
print(debug.setupvalue(add, 1, 100), add("self", 1), base)
print(pcall(add))
print(debug.getinfo(add, "S").linedefined, pcall(copy(add)))

local function factorial(n) return n < 2 and 1 or n * factorial(n - 1) end
local again = copy(factorial)
print(debug.getupvalue(again, 1))
debug.setupvalue(again, 1, again)
print(again(10), copy(function(...) return arg.n end)(1, 2), select("#", copy(function() end)()))

local chunk = copy(loadstring("-- first\nreturn '\255\\0', ...", "=chunk"))
print(#chunk(), select(2, chunk(7)), debug.getinfo(chunk, "S").what)
print(getfenv(copy(setfenv(function() end, {}))) == _G)

local path = os.tmpname()
local file = assert(io.open(path, "wb"))
file:write("#!/usr/bin/lua\n", string.dump(function() return "from a file" end))
file:close()
print(dofile(path))
os.remove(path)

print(pcall(string.dump, print))
print(loadstring(string.dump(factorial):sub(1, -5)))
print(loadstring("\27 is no header at all"))

-- expect: 3	self
-- expect: base	101	10
-- expect: false	library/dump.lua:7: no number
-- expect: 4	false	library/dump.lua:7: no number
-- expect: factorial	nil
-- expect: 3628800	2	0
-- expect: 2	7	main
-- expect: true
-- expect: from a file
-- expect: false	unable to dump given function
-- expect: nil	binary string: unexpected end in precompiled chunk
-- expect: nil	binary string: bad header in precompiled chunk
