local s = "hello"
print(s:sub(2), s:sub(2, 3), s:sub(-3), s:sub(-3, -2), s:sub(0), s:sub(-100, 100), s:sub(5, 5), s:sub(2.9, "3")) -- expect: ello	el	llo	ll	hello	hello	o	el
print(s:sub(4, 2) == "", s:sub(6) == "", s:sub(6, 6) == "", s:sub(0, 0) == "", s:sub(1, -100) == "") -- expect: true	true	true	true	true
print(s:byte(), s:byte(-1), s:byte(2, 4)) -- expect: 104	111	101	108	108
print(select("#", s:byte(6)), select("#", s:byte(0)), select("#", s:byte(-9)), s:byte(-9, 1)) -- expect: 0	0	0	104
print(string.char(), string.char(72, 105), string.char(0, 255):byte(1, 2)) -- expect: 	Hi	0	255
print(s:len(), string.len(123), s:rep(2), s:rep(0) == "", s:rep(-1) == "", #(""):rep(1e9)) -- expect: 5	3	hellohello	true	true	0
print(s:upper(), ("MiXed 1"):lower(), ("a\233\255\181"):upper():byte(1, -1)) -- expect: HELLO	mixed 1	65	233	255	181
print(s:reverse(), (""):reverse() == "", (("ab"):rep(5000) .. "c"):reverse():sub(1, 4)) -- expect: olleh	true	cbab
print(pcall(function() string.char(65, 256) end)) -- expect: false	strings/bytes.lua:10: bad argument #2 to 'char' (invalid value)
print(pcall(function() s:sub() end)) -- expect: false	strings/bytes.lua:11: bad argument #1 to 'sub' (number expected, got no value)
print(pcall(function() ("x"):rep(9000):byte(1, -1) end)) -- expect: false	strings/bytes.lua:12: stack overflow (string slice too long)
function string.shout(text) return text:upper() .. "!" end
print(s:shout()) -- expect: HELLO!
string.shout = nil
