-- An event bus with middleware, partial application and observable state: varargs throughout.
local function pack(...)
  return { n = select("#", ...), ... }
end

local function bind(fn, ...)
  local bound = pack(...)
  return function(...)
    local args = { unpack(bound, 1, bound.n) }
    for i = 1, select("#", ...) do args[bound.n + i] = (select(i, ...)) end
    return fn(unpack(args, 1, bound.n + select("#", ...)))
  end
end

local function map(fn, ...)
  if select("#", ...) == 0 then return end
  return fn((...)), map(fn, select(2, ...))
end

local function sum(...)
  local total = 0
  for _, value in ipairs({ ... }) do total = total + value end
  return total
end

local Bus = {}
Bus.__index = Bus

function Bus.new()
  local bus = setmetatable({ listeners = {}, queue = {} }, Bus)
  bus.dispatch = function(event, ...)
    local listeners = bus.listeners[event]
    if not listeners then return 0 end
    for i = #listeners, 1, -1 do listeners[i](...) end
    return #listeners, event
  end
  return bus
end

function Bus:on(event, listener)
  self.listeners[event] = self.listeners[event] or {}
  table.insert(self.listeners[event], listener)
end

function Bus:off(event, listener)
  for i, other in ipairs(self.listeners[event]) do
    if other == listener then return table.remove(self.listeners[event], i) end
  end
end

function Bus:once(event, listener)
  local function wrapper(...)
    self:off(event, wrapper)
    return listener(...)
  end
  self:on(event, wrapper)
end

function Bus:use(middleware)
  local inner = self.dispatch
  self.dispatch = function(...) return middleware(inner, ...) end
end

function Bus:emit(...) return self.dispatch(...) end
function Bus:post(...) table.insert(self.queue, pack(...)) end

function Bus:drain()
  local queue = self.queue
  self.queue = {}
  for _, message in ipairs(queue) do self:emit(unpack(message, 1, message.n)) end
end

local bus, seen, delivered, log = Bus.new(), {}, 0, {}

local function observable(state)
  return setmetatable({}, {
    __index = state,
    __newindex = function(_, key, value)
      local old = state[key]
      state[key] = value
      if old ~= value then bus:emit("changed", key, old, value) end
    end,
  })
end

local function record(level, ...)
  log[#log % 50 + 1] = level .. " " .. table.concat({ map(tostring, ...) }, " ")
  if #log == 50 then log = { log[50] } end
end

local function tally(count, ...)
  delivered = delivered + count
  return count, ...
end

bus:use(function(continue, ...) return tally(continue(...)) end)
bus:use(function(continue, event, ...)
  seen[event] = (seen[event] or 0) + 1
  return continue(event, ...)
end)

local house = observable({ temperature = 20, energy = 0, door = "shut" })

bus:on("reading", function(_, ...) house.temperature = math.floor(sum(...) / select("#", ...)) end)
bus:on("reading", function(room, ...)
  if math.max(...) > 29 then bus:post("alarm", room, nil, map(math.floor, ...)) end
end)
bus:on("meter", bind(function(rate, base, units) house.energy = house.energy + base + rate * units end, 0.25, 1))
bus:on("alarm", bind(record, "WARN"))
bus:on("changed", function(key, _, value)
  if key == "door" and value == "open" then bus:once("meter", function() house.door = "shut" end) end
end)

math.randomseed(29)
local rooms = { "hall", "attic", "kitchen" }
local function degrees() return 10 + math.random(200) / 10 end

for tick = 1, 400000 do
  bus:emit("reading", rooms[tick % 3 + 1], degrees(), degrees(), degrees())
  bus:post("meter", tick % 8)
  if tick % 11 == 0 then house.door = "open" end
  if tick % 5 == 0 then bus:drain() end
  if tick % 100000 == 0 then print(delivered, seen.changed, seen.alarm, house.energy, log[#log]) end
end
