-- Suggests corrections from a dictionary: by single edits, and by a search of a trie.
math.randomseed(37)

local LETTERS = "abcdefghijklmnopqrstuvwxyz"

local function random_letter(from)
  local i = math.random(#from)
  return from:sub(i, i)
end

local frequency, words, trie = {}, {}, { children = {} }
while #words < 12000 do
  local word = ""
  for _ = 1, math.random(2, 4) do word = word .. random_letter("bcdfghklmnprstvw") .. random_letter("aeiou") end
  if not frequency[word] then
    words[#words + 1] = word
    frequency[word] = math.floor(1e6 / #words)
    local node = trie
    for letter in word:gmatch("%a") do
      node.children[letter] = node.children[letter] or { children = {} }
      node = node.children[letter]
    end
    node.word = word
  end
end

local function edits(word)
  local found = {}
  for i = 0, #word do
    local head, tail = word:sub(1, i), word:sub(i + 1)
    found[head .. tail:sub(2)] = true
    found[head .. tail:sub(2, 2) .. tail:sub(1, 1) .. tail:sub(3)] = true
    for letter in LETTERS:gmatch(".") do
      found[head .. letter .. tail] = true
      found[head .. letter .. tail:sub(2)] = true
    end
  end
  return found
end

local function better(a, b)
  return not b or frequency[a] > frequency[b] or (frequency[a] == frequency[b] and a < b)
end

local function search(node, word, above, limit, visit)
  for letter, child in pairs(node.children) do
    local row = { above[1] + 1 }
    for i = 1, #word do
      local swap = word:sub(i, i) == letter and 0 or 1
      row[i + 1] = math.min(row[i] + 1, above[i + 1] + 1, above[i] + swap)
    end
    if child.word and row[#row] <= limit then visit(child.word) end
    if math.min(unpack(row)) <= limit then search(child, word, row, limit, visit) end
  end
end

local function correct(word)
  if frequency[word] then return word, "known" end
  local best
  local function consider(candidate)
    if frequency[candidate] and better(candidate, best) then best = candidate end
  end
  for candidate in pairs(edits(word)) do consider(candidate) end
  if best then return best, "near" end
  local first_row = {}
  for i = 0, #word do first_row[i + 1] = i end
  search(trie, word, first_row, 2, consider)
  return best or word, best and "far" or "lost"
end

local function mistype(word)
  local i = math.random(#word)
  return word:sub(1, i - 1) .. random_letter(LETTERS) .. word:sub(i + math.random(0, 1))
end

local tally = { known = 0, near = 0, far = 0, lost = 0, right = 0 }
for _ = 1, 800 do
  local word = words[math.random(#words)]
  local typed = word
  for _ = 1, math.random(0, 2) do typed = mistype(typed) end
  local suggestion, how = correct(typed)
  tally[how] = tally[how] + 1
  if suggestion == word then tally.right = tally.right + 1 end
end
print(("known $known, near $near, far $far, lost $lost, right $right"):gsub("%$(%a+)", tally))
