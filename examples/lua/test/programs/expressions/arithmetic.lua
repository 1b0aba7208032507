local function all(a, b) return a + b, a - b, a * b, a / b, a % b, a ^ b, -a end
print(all(7, 2)) -- expect: 9	5	14	3.5	1	49	-7
print(all(-7, 2)) -- expect: -5	-9	-14	-3.5	1	49	7
print(all(7, -2)) -- expect: 5	9	-14	-3.5	-1	0.020408163265306	-7
print(all(5.5, 0.5)) -- expect: 6	5	2.75	11	0	2.3452078799117	-5.5
print(all("10", "0x2")) -- expect: 12	8	20	5	0	100	-10
print(all(" 1e1 ", 3)) -- expect: 13	7	30	3.3333333333333	1	1000	-10
print(all(2 ^ 31, 2)) -- expect: 2147483650	2147483646	4294967296	1073741824	0	4.6116860184274e+18	-2147483648
local zero, huge = 0, math.huge
print(1 / zero, -1 / zero, 1 / -zero, 1 / (zero * -1), 1 / (-4 % 2)) -- expect: inf	-inf	-inf	-inf	inf
print(zero / zero == zero / zero, 1 % zero ~= 1 % zero, 1 % huge ~= 1 % huge) -- expect: false	true	true
print(1 ^ huge, (-1) ^ huge, zero ^ zero, 2 ^ -1074 > 0, 2 ^ 53 + 1 == 2 ^ 53) -- expect: 1	1	1	true	true
print(2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, 1 - 2 - 3, 2 * 3 % 4, 1 + 2 * 3, - -3, 8 / 4 / 2) -- expect: 512	-4	0.5	-4	2	7	3	1
local hash = 1
for i = 1, 200 do hash = (hash * 1103515245 + i) % 2147483648 end
print(hash) -- expect: 165788736
