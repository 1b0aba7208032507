-- An operator, a load and a store read a local only once their other operands are evaluated.
local n, t, old
local function reset() n, t = 1, { "a", "b" }; old = t end
local function change(result) n, t = 2, { "c", "d" }; return result end
local changing = setmetatable({}, { __index = function() return change(10) end })
reset() print(n + change(10)) -- expect: 12
reset() print((n) * change(10)) -- expect: 20
reset() print(n - changing.key) -- expect: -8
reset() print(n == change(2), n) -- expect: true	2
reset() print(n > change(1.5)) -- expect: true
reset() print((true and n) + change(10)) -- expect: 12
reset() print((n or 0) + change(10)) -- expect: 11
reset() print(n + n + change(10)) -- expect: 12
reset() print(n + (n + change(10))) -- expect: 14
reset() print(t[change(1)]) -- expect: c
reset() print(t[n] .. change("!")) -- expect: a!
reset() print(({ [n] = change("x") })[2]) -- expect: x

-- Everything else copies a local in its turn, and so does any use of an upvalue.
reset() print(n .. change("!")) -- expect: 1!
reset() print(n, change(10)) -- expect: 1	10
reset() print(-n + change(10)) -- expect: 9
reset() print(({ n, change(10) })[1]) -- expect: 1
reset() print((function() return n + change(10) end)()) -- expect: 11

reset() t[n] = change("x") print(old[1], old[2], t[1], t[2]) -- expect: a	b	c	x
reset() old[n] = change("x") print(old[1], old[2]) -- expect: a	x
reset() t[change(1)] = "x" print(old[1], t[1]) -- expect: a	x
reset() t[n + 0] = change("x") print(t[1], t[2]) -- expect: x	d
reset() t[n], old[n] = "x", change("y") print(old[2], t[2]) -- expect: y	x
reset() t[n], n = change("x"), 5 print(t[1], t[2], n) -- expect: x	d	5
reset() n, t[n] = 5, change("x") print(t[1], t[2], n) -- expect: c	x	5
reset() t[n], old[change(1)], n = "x", "y", 5 print(t[1], t[2]) -- expect: c	x
reset() t[1], t = "x", change(0) print(old[1], t) -- expect: x	0
reset() t[n] = 0 print(pcall(function() local k = 1; t[k] = (function() k = nil end)() end)) -- expect: false	expressions/order.lua:35: table index is nil

-- A global is stored in the environment that there is once the value is known.
local environment = {}
local function move() setfenv(2, environment) return 1 end
;(function() moved = move() end)()
print(environment.moved, moved) -- expect: 1	nil

-- A numeric for evaluates all three numbers before it checks any.
reset() print(pcall(function() for _ = {}, change(1) do end end), n) -- expect: false	2
reset() print(pcall(function() for _ = 1, nil, change(1) do end end), n) -- expect: false	2
for i = "1", "2", "2" do print(i + 1) end -- expect: 2

-- Items are stored fifty at a time, so a keyed field wins only over those of earlier batches.
local function build(count, rest) return loadstring("return {" .. ("0,"):rep(count) .. rest .. "}")() end
print(build(49, "[1] = 1")[1], build(50, "[1] = 1")[1], build(50, "[51] = 1, 2")[51]) -- expect: 0	1	2
print(build(120, "[100] = 1")[100], build(120, "[101] = 1")[101], build(50, "[1.5] = 1")[1.5]) -- expect: 1	0	1
