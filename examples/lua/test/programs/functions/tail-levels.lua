-- Every tail call leaves a level behind, whether its activation is kept, inlined or unwound.
local function levels()
  local n = 1
  while debug.getinfo(n, "l") do n = n + 1 end
  return n
end
local function chain(k, f)
  if k == 0 then return (f()) end
  return chain(k - 1, f)
end
for _ = 1, 300 do chain(10, function() end) end
local base = chain(0, levels)
print(chain(100, levels) - base, chain(300, levels) - base, chain(600, levels) - base) -- expect: 100	300	600
