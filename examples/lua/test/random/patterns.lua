local SINGLES = {
  "a", "a", "b", "c", ".", ".", " ", "%a", "%d", "%s", "%w", "%p", "%l", "%u", "%x", "%c", "%z", "%A", "%S", "%W",
  "%Z", "%.", "%(", "%y", "\200", "\n", "\\", "{", "|", "[ab]", "[^a]", "[a-c1]", "[%d%s]", "[^%w_]", "[]a]", "[^]]",
  "[a-]", "[c-a]", "[%]-]", "[a-%%]", "[\128-\255]",
}
local REPEATS = { "", "", "", "*", "+", "-", "?" }
local OTHERS = { "()", "%b()", "%baa", "%f[%w]", "%f[%W]", "%f[%z]", "%f[a]", "%1", "%2", "$", "^" }
local MISTAKES = { "(", ")", "%", "[", "[^", "%b", "%f", "%0", "*", "\0" }
local BYTES = { "a", "a", "a", "b", "b", "c", "1", " ", " ", "(", ")", ".", "]", "-", "Z", "\0", "\n", "\200", "^", "$" }
local TEMPLATES = { "", "x", "<%0>", "%1%1", "%2", "%%", "%a", "a%", "$&" }

local function items(depth)
  local text = ""
  for _ = 1, random(3) do
    local kind = random(40)
    if kind == 1 then text = text .. pick(MISTAKES)
    elseif kind <= 5 then text = text .. pick(OTHERS)
    elseif kind <= 13 and depth < 2 then text = text .. "(" .. items(depth + 1) .. ")"
    else text = text .. pick(SINGLES) .. pick(REPEATS) end
  end
  return text
end

local function matches(subject, pattern)
  local found = {}
  for first, second in subject:gmatch(pattern) do found[#found + 1] = first .. "," .. tostring(second) end
  return table.concat(found, ";")
end

local function describe(...) return select("#", ...) > 1 and table.concat({ ... }, "&") or #(... .. "") end

for _ = 1, COUNT do
  local pattern = (random(5) == 1 and "^" or "") .. items(0) .. (random(6) == 1 and "$" or "")
  show(pattern)
  for round = 1, 6 do
    -- Use makes a pattern a regular expression, so half of the rounds see each matcher.
    for _ = 1, round == 4 and 64 or 0 do pcall(string.match, "a1 (b)", pattern) end
    local subject = several(BYTES, 14)
    show(pcall(string.find, subject, pattern, random(12) - 6))
    show(pcall(string.match, subject, pattern))
    show(pcall(matches, subject, pattern))
    show(pcall(string.gsub, subject, pattern, pick(TEMPLATES), pick({ 0, 1, 2, 99, 99, 99 })))
    show(pcall(string.gsub, subject, pattern, round % 2 == 0 and describe or { a = "A", [2] = 2, b = false }))
  end
end
