local function none() end
local function three() return 1, 2, 3 end
local function count(...) return select("#", ...) end
print(count(none()), count((none())), count(three()), count((three())), count(three(), 0), count(0, three())) -- expect: 0	1	3	1	2	4
print(#{ three() }, #{ three(), three() }, #{ (three()) }, #{ three(), x = 1 }, #{ none() }) -- expect: 3	4	1	1	0
print(count(nil, nil), count(), select(2, "a", "b", "c")) -- expect: 2	0	b	c
print(select(-2, "a", "b", "c")) -- expect: b	c
local function rest(a, ...) local b, c = ... return a, b, c, (...), ... end
print(rest()) -- expect: nil	nil	nil	nil
print(rest(1, 2, nil, 4)) -- expect: 1	2	nil	2	2	nil	4
local function old(first, ...) return first, arg.n, arg[1], arg[3] end
print(old(0, "x", nil, "z")) -- expect: 0	3	x	z
local function both(...) return arg, ... end
print(both(1)) -- expect: nil	1
print(unpack({ 1, 2, 3 }, 2)) -- expect: 2	3
print(unpack({ [0] = "z", "a" }, -1, 2)) -- expect: nil	z	a	nil
local function sum(n, ...) if n == nil then return 0 end return n + sum(...) end
local function countdown(n, ...) if n == 0 then return ... end return countdown(n - 1, n, ...) end
print(sum(countdown(40)), count(unpack({}, 1, 1000))) -- expect: 820	1000
local function fixed(a, b) return a, b end
print(fixed(1), fixed(1, 2, 3)) -- expect: 1	1	2
local account = { inner = { balance = 1 } }
function account.inner:add(n, ...) self.balance = self.balance + n + count(...) return self end
print(account.inner:add(2):add(3, nil).balance, account.inner.add(account.inner, 1).balance) -- expect: 7	8
