print(3, 3.0, 3.1416, 314.16e-2, 0.31416E1, 0xff, 0X5a, .5, 5., 1e+2) -- expect: 3	3	3.1416	3.1416	3.1416	255	90	0.5	5	100
print(1e15, 1e14, 123456789012345, 2 ^ 53, 1e100, 1e-5, 0.0001, 1e999, -1e999) -- expect: 1e+15	1e+14	1.2345678901234e+14	9.007199254741e+15	1e+100	1e-05	0.0001	inf	-inf
print(("\a\b\f\n\r\t\v\\\"\'"):byte(1, -1)) -- expect: 7	8	12	10	13	9	11	92	34	39
print('\97lo\10\04923"' == 'alo\n123"', "\0" == "\000", #"\0011", "\q") -- expect: true	true	2	q
print("a\
b" == "a\nb") -- expect: true
print([[
first]], [==[]]]=]]==], #[[

]]) -- expect: first	]]]=]	1
--[==[ a comment ]] that goes on
]==] print("after a long comment") -- expect: after a long comment
--[ not a long comment
print(#"é", ("é"):byte(1, 2)) -- expect: 2	195	169
print(type "call", type { 1 }, type [[long]]); -- expect: string	table	string
local constructor, __proto__, End, _ = 1, 2, 3, 4
print(constructor, __proto__, End, _, toString, hasOwnProperty) -- expect: 1	2	3	4	nil	nil
