-- As much of the test framework busted as the libraries' own specs use: busted.lua SPEC...
local passed, setups, cleanup = 0, {}, nil

function describe(_, body)
  local outer = #setups
  body()
  for i = #setups, outer + 1, -1 do setups[i] = nil end
end

function before_each(setup) setups[#setups + 1] = setup end

function finally(body) cleanup = body end

function it(name, body)
  for _, setup in ipairs(setups) do setup() end
  cleanup = nil
  body()
  if cleanup then cleanup() end
  passed = passed + 1
  print("ok", name)
end

local plainAssert = assert
local function check(holds)
  return function(...) if not holds(...) then error("assertion failed", 2) end end
end
local equal = check(function(a, b) return a == b end)

assert = setmetatable({
  equal = equal,
  is = { equals = equal },
  error = check(function(body) return not pcall(body) end),
  is_true = check(function(value) return value == true end),
  is_false = check(function(value) return value == false end),
  is_falsy = check(function(value) return not value end),
  is_nil = check(function(value) return value == nil end),
  not_table = check(function(value) return type(value) ~= "table" end),
}, { __call = function(_, ...) return plainAssert(...) end })

for _, file in ipairs(arg) do dofile(file) end
print(passed .. " passed")
