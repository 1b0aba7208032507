local function range(...)
  local first, last, step = ...
  local seen = {}
  for i = first, last, step or 1 do seen[#seen + 1] = i end
  return "<" .. table.concat(seen, " ") .. ">"
end
print(range(1, 3), range(3, 1), range(3, 1, -1), range(0, 1, 0.25), range(1, 2.9), range("1", "5", "2")) -- expect: <1 2 3>	<>	<3 2 1>	<0 0.25 0.5 0.75 1>	<1 2>	<1 3 5>
print(range(2 ^ 31 - 2, 2 ^ 31 + 1), range(0.1, 0.35, 0.1), range(1, 0 / 0), range(1, 2, 0)) -- expect: <2147483646 2147483647 2147483648 2147483649>	<0.1 0.2 0.3>	<>	<>
local count, limit = 0, 3
for i = 1, limit do limit = 10; i = i * 100; count = count + i end
print(count) -- expect: 600
count = 0
for _ = 1, math.huge do count = count + 1; if count == 40 then break end end
print(count) -- expect: 40
while true do
  repeat local done = count < 10; count = count - 7 until done
  for _ = 1, 3 do do break end end
  if count < 0 then break end
end
print(count) -- expect: -2
local function classify(n)
  if n < 0 then return "negative" elseif n == 0 then return "zero" elseif n < 10 then else return "large" end
end
print(classify(-1), classify(0), classify(50), (classify(5))) -- expect: negative	zero	large	nil
local function search(target)
  for i = 1, 10 do
    local j = 0
    while j < 10 do j = j + 1; if i * j == target then return i, j end end
  end
end
print(search(42)) -- expect: 6	7
