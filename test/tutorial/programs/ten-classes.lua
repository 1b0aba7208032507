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
Shape4 = class(Shape)
function Shape4:area() return Shape.area(self) * 4 end
Shape5 = class(Shape)
function Shape5:area() return Shape.area(self) * 5 end
Shape6 = class(Shape)
function Shape6:area() return Shape.area(self) * 6 end
Shape7 = class(Shape)
function Shape7:area() return Shape.area(self) * 7 end
Shape8 = class(Shape)
function Shape8:area() return Shape.area(self) * 8 end
Shape9 = class(Shape)
function Shape9:area() return Shape.area(self) * 9 end
Shape10 = class(Shape)
function Shape10:area() return Shape.area(self) * 10 end
list = false
i = 0
while i < 100 do
  list = new(Shape1, i, list)
  list = new(Shape2, i, list)
  list = new(Shape3, i, list)
  list = new(Shape4, i, list)
  list = new(Shape5, i, list)
  list = new(Shape6, i, list)
  list = new(Shape7, i, list)
  list = new(Shape8, i, list)
  list = new(Shape9, i, list)
  list = new(Shape10, i, list)
  i = i + 1
end
function sum(shape)
  local total = 0
  while 0 < 1 do if shape == false then return total end total = total + shape:weight(); shape = shape.next end
end
total = 0
i = 0
while i < 10000 do total = total + sum(list); i = i + 1 end
print(total)
