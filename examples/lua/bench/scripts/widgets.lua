-- A user interface toolkit's class hierarchy: inheritance, mixins, layout, hit tests and painting.
local function class(name, parent)
  local cls = { name = name, super = parent }
  cls.__index = cls
  cls.__tostring = function(self) return self.name .. "#" .. self.id end
  return setmetatable(cls, {
    __index = parent,
    __call = function(self, ...)
      local instance = setmetatable({}, self)
      instance:init(...)
      return instance
    end,
  })
end

local function include(cls, mixin)
  for name, method in pairs(mixin) do cls[name] = method end
end

local next_id = 0
local Widget = class("Widget")
Widget.padding, Widget.visible = 0, true

function Widget:init()
  next_id = next_id + 1
  self.id, self.x, self.y, self.width, self.height = next_id, 0, 0, 0, 0
end

function Widget:is_a(cls)
  local current = getmetatable(self)
  while current and current ~= cls do current = current.super end
  return current ~= nil
end

function Widget:measure() return 2 * self.padding, 2 * self.padding end
function Widget:paint(canvas) canvas:fill(self.x, self.y, self.width, self.height) end
function Widget:click() return self.parent and self.parent:click() end
function Widget:hit(x, y) return self:contains(x, y) and self or nil end

function Widget:place(x, y)
  self.x, self.y = x, y
  self.width, self.height = self:measure()
end

function Widget:contains(x, y)
  return self.visible and x >= self.x and y >= self.y and x < self.x + self.width and y < self.y + self.height
end

local Label = class("Label", Widget)
Label.padding = 2

function Label:init(text)
  Label.super.init(self)
  self.text = text
end

function Label:measure()
  local width, height = Label.super.measure(self)
  return width + 7 * #self.text, height + 12
end

function Label:paint(canvas) canvas:text(self.x + self.padding, self.y, self.text) end

local Clickable = {}
function Clickable:on_click(handler) self.handler = handler; return self end
function Clickable:click() self:handler(); return self end

local Button = class("Button", Label)
Button.padding = 6
include(Button, Clickable)

function Button:paint(canvas)
  Widget.paint(self, canvas)
  Button.super.paint(self, canvas)
end

local Checkbox = class("Checkbox", Button)

function Checkbox:init(text)
  Checkbox.super.init(self, text)
  self.checked = false
  self:on_click(function(box) box.checked = not box.checked end)
end

function Checkbox:paint(canvas)
  Checkbox.super.paint(self, canvas)
  if self.checked then canvas:text(self.x, self.y, "x") end
end

local Spacer = class("Spacer", Widget)
Spacer.padding = 5

local Box = class("Box", Widget)
Box.padding, Box.gap = 3, 2

function Box:init(children)
  Box.super.init(self)
  self.children = children
  for _, child in ipairs(children) do child.parent = self end
end

function Box:place(x, y)
  self.x, self.y, self.width, self.height = x, y, self.padding, self.padding
  for _, child in ipairs(self.children) do
    if child.visible then self:append(child) end
  end
end

function Box:paint(canvas)
  Box.super.paint(self, canvas)
  for _, child in ipairs(self.children) do
    if child.visible then child:paint(canvas) end
  end
end

function Box:hit(x, y)
  if not self:contains(x, y) then return nil end
  for _, child in ipairs(self.children) do
    local found = child:hit(x, y)
    if found then return found end
  end
  return self
end

local Row, Column = class("Row", Box), class("Column", Box)

function Row:append(child)
  child:place(self.x + self.width, self.y + self.padding)
  self.width = self.width + child.width + self.gap
  self.height = math.max(self.height, child.height + 2 * self.padding)
end

function Column:append(child)
  child:place(self.x + self.padding, self.y + self.height)
  self.height = self.height + child.height + self.gap
  self.width = math.max(self.width, child.width + 2 * self.padding)
end

local Canvas = class("Canvas")
function Canvas:init() self.area, self.glyphs = 0, 0 end
function Canvas:fill(_, _, width, height) self.area = self.area + width * height end
function Canvas:text(_, _, text) self.glyphs = self.glyphs + #text end

local function build(depth)
  if depth > 0 then
    local children = {}
    for i = 1, math.random(3, 5) do children[i] = build(depth - 1) end
    return (depth % 2 == 0 and Column or Row)(children)
  end
  local roll = math.random(4)
  if roll == 1 then return Label("Item " .. math.random(1000)) end
  if roll == 2 then return Checkbox("Enabled") end
  if roll == 3 then return Spacer() end
  return Button("Count"):on_click(function(button)
    button.count = (button.count or 0) + 1
    button.text = "Count " .. button.count
    if button.count == 3 then button.visible = false end
  end)
end

math.randomseed(9)
local canvas, buttons, last = Canvas(), 0, nil
for screen = 1, 60 do
  local root = build(4)
  for _ = 1, 100 do
    root:place(0, 0)
    root:paint(canvas)
    for _ = 1, 10 do
      local target = root:hit(math.random(root.width) - 1, math.random(root.height) - 1)
      if target:is_a(Button) then buttons = buttons + 1 end
      last = target:click() or last
    end
  end
  if screen % 15 == 0 then print(canvas.area, canvas.glyphs, buttons, tostring(last)) end
end
