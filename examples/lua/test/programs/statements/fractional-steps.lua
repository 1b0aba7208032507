local function count(from, to, step)
  local iterations = 0
  for _ = from, to, step do iterations = iterations + 1 end
  return iterations
end
print(count(-2, -2, 0.05), count(0, 1, 0.1), count(1, 0, -0.25), count(0.1, 0.1, 1)) -- expect: 0	11	5	1
for x = 0.1, 1 do print(("%.17g"):format(x)) end -- expect: 0.099999999999999978
