function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end
Tree = class()
function Tree.new(depth)
  local self = setmetatable({}, Tree)
  if 0 < depth then self.left = Tree.new(depth - 1); self.right = Tree.new(depth - 1) end
  self.depth = depth
  return self
end
function Tree:size() if self.depth == 0 then return 1 end return 1 + self.left:size() + self.right:size() end
total = 0
i = 0
while i < 400 do total = total + Tree.new(14):size(); i = i + 1 end
print(total)
