-- Compares the leaves of two trees of different shapes, with a recursive generator for each.
local function build(first, last, ratio)
  if first == last then return { leaf = first } end
  local middle = first + math.floor((last - first) * ratio)
  return { left = build(first, middle, ratio), right = build(middle + 1, last, ratio) }
end

local function walk(tree)
  if tree.leaf then
    coroutine.yield(tree.leaf)
  else
    walk(tree.left)
    walk(tree.right)
  end
end

local function leaves(tree)
  return coroutine.wrap(function() walk(tree) end)
end

local even, leaning = build(1, 50000, 0.5), build(1, 50000, 0.3)
local matches = 0
for _ = 1, 60 do
  local other = leaves(leaning)
  for leaf in leaves(even) do
    if leaf == other() then matches = matches + 1 end
  end
end
print(matches)
