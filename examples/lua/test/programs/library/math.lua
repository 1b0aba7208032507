print(math.floor(-2.5), math.ceil(-2.5), math.floor("3.7"), math.abs(-4), math.sqrt(2), math.floor(2 ^ 53)) -- expect: -3	-2	3	4	1.4142135623731	9.007199254741e+15
print(math.min(3, 1, 2), math.max(3, "7", 2), math.max(-1), math.huge, -math.huge, math.pi) -- expect: 1	7	-1	inf	-inf	3.1415926535898
print(math.fmod(7, 3), math.fmod(-7, 3), math.fmod(7, -3), math.mod(5.5, 2), math.fmod(1, math.huge)) -- expect: 1	-1	1	1.5	1
print(math.modf(3.75), math.modf(-3.75)) -- expect: 3	-3	-0.75
print(select(2, math.modf(-2)), math.modf(math.huge)) -- expect: -0	inf	0
print(math.exp(1), math.log(10), math.log10(1000), math.pow(2, 0.5), math.log(0), math.exp(0)) -- expect: 2.718281828459	2.302585092994	3	1.4142135623731	-inf	1
print(math.sin(1), math.cos(1), math.tan(1), math.sin(math.pi), math.cos(0)) -- expect: 0.8414709848079	0.54030230586814	1.5574077246549	1.2246467991474e-16	1
print(math.asin(0.5), math.acos(0.5), math.atan(2), math.atan2(-1, -1)) -- expect: 0.5235987755983	1.0471975511966	1.1071487177941	-2.3561944901923
print(math.sinh(1), math.cosh(1), math.tanh(1), math.deg(math.pi), math.rad(90)) -- expect: 1.1752011936438	1.5430806348152	0.76159415595576	180	1.5707963267949
print(math.frexp(0), math.frexp(1), math.frexp(-10)) -- expect: 0	0.5	-0.625	4
print(math.frexp(5e-324)) -- expect: 0.5	-1073
print(math.ldexp(0.75, 4), math.ldexp(1, -1074), math.ldexp(5e-324, 2000), math.ldexp(1, 1024), math.ldexp(1.5, -1075)) -- expect: 12	4.9406564584125e-324	5.6725193347083e+278	inf	4.9406564584125e-324
print(pcall(function() return math.floor("x") + 1 end)) -- expect: false	library/math.lua:13: bad argument #1 to 'floor' (number expected, got string)
print(pcall(function() return math.max() + 1 end)) -- expect: false	library/math.lua:14: bad argument #1 to 'max' (number expected, got no value)
print(pcall(function() return math.min(1, nil) + 1 end)) -- expect: false	library/math.lua:15: bad argument #2 to 'min' (number expected, got nil)

-- The sequences are glibc's.
math.randomseed(1)
print(math.random(), math.random(100), math.random(-5, 5)) -- expect: 0.84018771715471	40	3
math.randomseed(42)
print(math.random(1000), math.random(1000), math.random()) -- expect: 34	330	0.69063570429135
math.randomseed(-7)
print(math.random(1000), math.random(1000)) -- expect: 472	88
math.randomseed(0)
local sum = 0
for _ = 1, 2000 do sum = sum + math.random(6) end
print(sum) -- expect: 7018
print(pcall(function() return math.random(0) + 1 end)) -- expect: false	library/math.lua:28: bad argument #1 to 'random' (interval is empty)
print(pcall(function() return math.random(3, 2) + 1 end)) -- expect: false	library/math.lua:29: bad argument #2 to 'random' (interval is empty)
print(pcall(function() return math.random(1, 2, 3) + 1 end)) -- expect: false	library/math.lua:30: wrong number of arguments
