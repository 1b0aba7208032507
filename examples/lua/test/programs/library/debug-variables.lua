local function locals(level)
  local found = {}
  for n = 1, math.huge do
    local name, value = debug.getlocal(level + 1, n)
    if name == nil or name == "(*temporary)" then break end
    local kind = type(value)
    found[n] = name .. "=" .. ((kind == "table" or kind == "function") and kind or tostring(value))
  end
  return table.concat(found, " ")
end

local function scopes(a, b, ...)
  do local gone = 1 end
  local a = "inner"
  for i = 2, b * 2, 3 do
    for _, word in ipairs({ "w" }) do
      local late = locals(1)
      print(late)
    end
  end
end
scopes(1, 2, 3);
(function() for key in pairs({ only = 1 }) do key = 0 print((locals(1))) end end)()

-- A hot caller sees the assignment, and so does a closure that shares the variable.
local function poke(n, value) return (debug.setlocal(2, n, value)) end
local function hot(count)
  local plain, shared, sum = 1, 10, 0
  local function read() return shared end
  for i = 1, count do
    if i == count - 1 then sum = sum + #poke(2, 1000) + #poke(3, 20000) end
    sum = sum + plain + read()
  end
  return sum
end
print(hot(400))
print(debug.getlocal(1, 99), debug.setlocal(1, 99, 0))
print(pcall(debug.getlocal, 99, 1))

local function pair(step)
  local function down(n) if n > 0 then return step + down(n - 1) end return 0 end
  return down, function() return step end
end
local down, getStep = pair(1)
local _, otherStep = pair(1)
for _ = 1, 100 do down(3) end
print(debug.getinfo(down, "u").nups, debug.getupvalue(down, 1))
print(select(2, debug.getupvalue(down, 2)) == down, select("#", debug.getupvalue(down, 3)))
print(debug.setupvalue(down, 1, 5), down(3), getStep(), otherStep())
print(debug.setupvalue(down, 2, function() return 100 end), down(3))
print(select("#", debug.getupvalue(print, 1)), pcall(debug.getupvalue, 1, 1))
print(debug.getregistry()._LOADED == package.loaded)

-- expect: a=1 b=2 arg=table a=inner (for index)=2 (for limit)=4 (for step)=3 i=2 (for generator)=function (for state)=table (for control)=1 _=1 word=w
-- expect: (for generator)=function (for state)=table (for control)=only key=0
-- expect: 46389
-- expect: nil	nil
-- expect: false	bad argument #1 to '?' (level out of range)
-- expect: 2	step	1
-- expect: true	0
-- expect: step	15	5	1
-- expect: down	105
-- expect: 0	false	bad argument #1 to '?' (function expected, got number)
-- expect: true
