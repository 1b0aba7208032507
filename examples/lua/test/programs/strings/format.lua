print(("%d|%5d|%-5d|%05d|%+d|%.3d|%i"):format(1, 2, 3, -4, 5, 6, "7.9")) -- expect: 1|    2|3    |-0004|+5|006|7
print(("%x|%X|%#x|%o|%x|%d"):format(255, 255, 255, 8, -1, 2 ^ 62)) -- expect: ff|FF|0xff|10|ffffffffffffffff|4611686018427387904
print(("%f|%.2f|%8.3f|%.0f|%.0f|%.1f|%.2f"):format(1 / 3, 2.675, -1.5, 0.5, 1.5, 0.25, 1e22)) -- expect: 0.333333|2.67|  -1.500|0|2|0.2|10000000000000000000000.00
print(("%e|%.0E|%g|%g|%g|%.17g|%#g"):format(1234.5, 25, 100000, 1e6, 1e-5, 0.1, 1)) -- expect: 1.234500e+03|2E+01|100000|1e+06|1e-05|0.10000000000000001|1.00000
print(("%s|%5s|%-5s|%.2s|%s|%c%c|%%"):format("a", "b", "c", "def", 1.5, 72, 105)) -- expect: a|    b|c    |de|1.5|Hi|%
print(("%5.1f|%d"):format(math.huge, 3, "extra")) -- expect:   inf|3
print(("%q"):format('a"b\\c\0\r'), loadstring("return " .. ("%q"):format("1\n2"))() == "1\n2") -- expect: "a\"b\\c\000\r"	true
print(pcall(function() string.format("%d") end)) -- expect: false	strings/format.lua:8: bad argument #2 to 'format' (no value)
print(pcall(function() string.format("%d", "x") end)) -- expect: false	strings/format.lua:9: bad argument #2 to 'format' (number expected, got string)
print(pcall(function() string.format("%s", {}) end)) -- expect: false	strings/format.lua:10: bad argument #2 to 'format' (string expected, got table)
print(pcall(function() string.format("%y", 1) end)) -- expect: false	strings/format.lua:11: invalid option '%y' to 'format'
print(pcall(function() string.format("%100d", 1) end)) -- expect: false	strings/format.lua:12: invalid format (width or precision too long)
