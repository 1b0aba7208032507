print(1 .. 2, 1.5 .. "", -1 .. "|" .. 1e100, 2 ^ 63 .. "", 1 + 2 .. 3 + 4, 1 / 3 .. "") -- expect: 12	1.5	-1|1e+100	9.2233720368548e+18	37	0.33333333333333
print(type(1 .. 2), #"", #"a\0b", #("ab" .. 12), "1" .. "2" + 1) -- expect: string	0	3	4	13
local text = ""
for i = 1, 12 do text = text .. i / 2 .. "," end
print(text) -- expect: 0.5,1,1.5,2,2.5,3,3.5,4,4.5,5,5.5,6,
print(tonumber("0x1F"), tonumber(" 12 "), tonumber("1e"), tonumber(""), tonumber("1 2"), tonumber({})) -- expect: 31	12	nil	nil	nil	nil
print(tonumber("ff", 16), tonumber("zz", 36), tonumber("8", 8), tonumber(" 101 ", 2), tonumber(11, 2)) -- expect: 255	1295	nil	5	3
print(tostring(nil), tostring(true), tostring(12), tostring(print):match("^function: ") ~= nil) -- expect: nil	true	12	true
print(type(nil), type(1), type("x"), type({}), type(print), type(false), type(type)) -- expect: nil	number	string	table	function	boolean	function
