local function down(n) if n == 0 then return "done" end return down(n - 1) end
print(down(30000)) -- expect: done
local odd
local function even(n) if n == 0 then return true end return odd(n - 1) end
function odd(n) if n == 0 then return false end return even(n - 1) end
print(even(30001)) -- expect: false
local machine = {}
function machine:run(n, ...) if n == 0 then return ... end return self:run(n - 1, ...) end
print(machine:run(25000, "a", nil, "c")) -- expect: a	nil	c
local callable = setmetatable({}, { __call = function(self, n) if n == 0 then return 0 end return self(n - 1) end })
print(callable(25000)) -- expect: 0
local function swap(n, a, b) if n == 0 then return a, b end return swap(n - 1, b, a) end
print(swap(5, "a", "b")) -- expect: b	a
local function collect(n, list)
  if n == 0 then return list end
  list[n] = function() return n end
  return collect(n - 1, list)
end
local list = collect(3, {})
print(list[1](), list[3]()) -- expect: 1	3
local function toBuiltin(s) return s:byte(1, -1) end
print(toBuiltin("ab")) -- expect: 97	98
