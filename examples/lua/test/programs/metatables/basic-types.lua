local function try(f) return (select(2, pcall(f))) end
local function twice(n) return n:twice() end
local function shout(text) return text:upper() end
for _ = 1, 100 do try(function() return twice(1) end) shout("a") end

debug.setmetatable(0, {
  __index = { twice = function(n) return 2 * n end },
  __len = math.floor,
  __call = function(n, m) return n * m end,
  __newindex = function(n, key, value) print("set", n, key, value) end,
  __tostring = function(n) return "<" .. n .. ">" end,
})
local n = 3.5
print(twice(21), #n, n(2))
n.key = true
debug.setmetatable(0, nil)
print(getmetatable(1), try(function() return twice(1) end))

debug.setmetatable(nil, {
  __add = function(a, b) return (a or 0) + (b or 0) end,
  __index = function(_, key) return key end,
  __concat = function() return "joined" end,
})
local nothing
print(nothing + 1, nothing.field, "a" .. nothing)
debug.setmetatable(nil, nil)

debug.setmetatable(true, { __lt = function(a, b) return b and not a end, __unm = tostring })
print(false < true, true <= false, -true, getmetatable(false) == getmetatable(true))
debug.setmetatable(true, nil)

debug.setmetatable(print, { __mul = function(f, g) return function(x) return f(g(x)) end end })
print((shout * string.reverse)("abc"))
debug.setmetatable(print, nil)

local strings = getmetatable("")
debug.setmetatable("", nil)
print(try(function() return shout("a") end))
debug.setmetatable("", strings)
print(shout("a"))

-- expect: <42>	<3>	<7>
-- expect: set	<3.5>	key	true
-- expect: nil	metatables/basic-types.lua:2: attempt to index local 'n' (a number value)
-- expect: 1	field	joined
-- expect: true	false	true	true
-- expect: CBA
-- expect: metatables/basic-types.lua:3: attempt to index local 'text' (a string value)
-- expect: A
