function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end
Vector = class()
function Vector.new(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector:plus(other) return Vector.new(self.x + other.x, self.y + other.y) end
Body = class()
function Body.new() return setmetatable({ place = Vector.new(0, 0), speed = Vector.new(1, 2) }, Body) end
function Body:move() self.place = self.place:plus(self.speed) end
body = Body.new()
i = 0
while i < 50000000 do body:move(); i = i + 1 end
print(body.place.x + body.place.y)
