function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end
Shape = class()
function Shape:weight() return self:area() + 1 end
function Shape:area() return self.size end
function new(type, size, next) return setmetatable({ size = size, next = next }, type) end
Shape1 = class(Shape)
function Shape1:area() return Shape.area(self) * 1 end
Shape2 = class(Shape)
function Shape2:area() return Shape.area(self) * 2 end
Shape3 = class(Shape)
function Shape3:area() return Shape.area(self) * 3 end
list = false
i = 0
while i < 100 do
  list = new(Shape1, i, list)
  list = new(Shape2, i, list)
  list = new(Shape3, i, list)
  i = i + 1
end
function sum(shape)
  local total = 0
  while 0 < 1 do if shape == false then return total end total = total + shape:weight(); shape = shape.next end
end
total = 0
i = 0
while i < 150000 do total = total + sum(list); i = i + 1 end
print(total)
