local function squares(limit, i) if i < limit then return i + 1, (i + 1) ^ 2, "extra" end end
local out = ""
for i, square in squares, 3, 0 do out = out .. i .. ":" .. square .. " "; i = 100 end
for _, _, c, d in squares, 1, 0, "ignored" do out = out .. c .. tostring(d) end
print(out) -- expect: 1:1 2:4 3:9 extranil
local values, n = { false, 1 }, 0
for _ in function() return table.remove(values, 1) end do n = n + 1 end
print(n) -- expect: 2
out = ""
for i in setmetatable({}, { __call = function(_, s, i) return squares(s, i) end }), 2, 0 do out = out .. i end
for i, v in ipairs({ "a", false, nil, "d" }) do out = out .. i .. tostring(v) end
print(out) -- expect: 121a2false
local growing = { 1 }
for i, v in ipairs(growing) do if i < 5 then growing[i + 1] = v * 2 end end
print(unpack(growing)) -- expect: 1	2	4	8	16
local t, sum = { 10, 20, 30, x = 1, y = 2, [2.5] = 3, [true] = 4 }, 0
for k, v in pairs(t) do t[k] = v + 1 end
for k, v in next, t do sum = sum + v; t[k] = nil end
print(sum, next(t)) -- expect: 77	nil
local step, state, start = ipairs({ "x" })
print(start, step(state, start)) -- expect: 0	1	x
print(pcall(next, {}, "missing")) -- expect: false	invalid key to 'next'
