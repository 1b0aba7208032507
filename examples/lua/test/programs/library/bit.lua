local bit = require("bit")
print(bit.tobit(0xffffffff), bit.tobit(2 ^ 32 + 5), bit.tobit(-2 ^ 31 - 1), bit.tobit(2.5), bit.tobit(3.5), bit.tobit("16")) -- expect: -1	5	2147483647	2	4	16
print(bit.band(0xff, 0x3c, 0x0f), bit.bor(1, 2, 4, 8), bit.bxor(5, 3), bit.bnot(0), bit.band(7)) -- expect: 12	15	6	-1	7
print(bit.lshift(1, 31), bit.lshift(1, 33), bit.rshift(-1, 28), bit.rshift(-1, 0), bit.arshift(-256, 4)) -- expect: -2147483648	2	15	-1	-16
print(bit.rol(0x80000001, 1), bit.ror(1, 1), bit.rol(5, 0), bit.ror(5, 32), bit.tohex(bit.bswap(0x12345678))) -- expect: 3	-2147483648	5	5	78563412
print(bit.tohex(255), bit.tohex(-1, 4), bit.tohex(0xabc, -4), bit.tohex(1, 0)) -- expect: 000000ff	ffff	0ABC	

-- CRC-32, hot enough to be compiled.
local crc = -1
for byte in ("The quick brown fox "):rep(8):gmatch(".") do
  crc = bit.bxor(crc, byte:byte())
  for _ = 1, 8 do crc = bit.bxor(bit.rshift(crc, 1), bit.band(0xedb88320, -bit.band(crc, 1))) end
end
print(bit.tohex(bit.bnot(crc))) -- expect: 3b2d3784
print(pcall(function() return bit.band(1, {}) + 1 end)) -- expect: false	library/bit.lua:15: bad argument #2 to 'band' (number expected, got table)
