local EDGES = { 0, 1, 0.5, 2.5, 9.5, 0.125, 250, 1e5, 9999.5, 1e15, 1e21, 1e22, 2 ^ 31, 2 ^ 53, 2 ^ 63, 2 ^ 64, 1e308, 5e-324, 1e-4, 1 / 0 }

local function number()
  local kind, sign = random(5), pick({ 1, 1, -1 })
  if kind == 1 then return sign * pick(EDGES) end
  if kind == 2 then return sign * random(100000) end
  -- These are often halfway between two ways to round them.
  if kind == 3 then return sign * (random(2000) + pick({ 0, 0, 1e13, 1e14 })) * 2 ^ (random(12) - 8) end
  if kind == 4 then return sign * random(1e6) / pick({ 10, 100, 1000, 3, 7 }) end
  return sign * (random(1e9) + random(1e9) / 1e9) * 2 ^ (random(200) - 120)
end

local FLAGS = { "-", "+", " ", "#", "0" }
local WIDTHS = { "", "", "", "1", "7", "24", "99" }
local PRECISIONS = { "", "", "", ".", ".0", ".1", ".2", ".3", ".14", ".17", ".40", ".99" }
local LETTERS = { "d", "i", "u", "o", "x", "X", "e", "E", "f", "f", "g", "g", "G", "c", "s", "q" }
local TEXTS = { "", "abc", "a\0b", '"\r\n\\', ("long\0"):rep(20) }
local PIECES = { "0", "1", "0", "37", ".", "-", "9", "42", ".", "e", "E", "-", "+", " ", "\t", "0x", "f", "p", "inf", "\0", "_" }

for _ = 1, COUNT * 10 do
  local letter = pick(LETTERS)
  local directive = "%" .. several(FLAGS, 2) .. pick(WIDTHS) .. pick(PRECISIONS) .. letter
  local value = (letter == "s" or letter == "q") and pick(TEXTS) or number()
  -- C leaves the byte of a huge number open.
  if letter == "c" then value = random(600) - 100 end
  print(directive, number())
  show(("<" .. directive .. "%%>"):format(value))
  local text = several(PIECES, 5)
  show(text, tonumber(text))
end
