-- Loads CSV into a sheet whose formulas are parsed by combinators, and recalculates after edits.
math.randomseed(41)

local function token(pattern, make)
  return function(text, pos)
    local _, stop, found = text:find("^%s*(" .. pattern .. ")", pos)
    if stop then return make and make(found) or found, stop + 1 end
  end
end

local function choice(...)
  local options = { ... }
  return function(text, pos)
    for _, option in ipairs(options) do
      local value, after = option(text, pos)
      if value then return value, after end
    end
  end
end

local function sequence(make, ...)
  local parts = { ... }
  return function(text, pos)
    local values = {}
    for i, part in ipairs(parts) do
      values[i], pos = part(text, pos)
      if not values[i] then return nil end
    end
    return make(unpack(values)), pos
  end
end

local operations = {
  ["+"] = function(a, b) return function(sheet) return a(sheet) + b(sheet) end end,
  ["-"] = function(a, b) return function(sheet) return a(sheet) - b(sheet) end end,
  ["*"] = function(a, b) return function(sheet) return a(sheet) * b(sheet) end end,
  ["/"] = function(a, b) return function(sheet) return a(sheet) / b(sheet) end end,
}

local function chain(operand, operator)
  return function(text, pos)
    local left, after = operand(text, pos)
    while left do
      local symbol, rest = operator(text, after)
      if not symbol then break end
      local right
      right, after = operand(text, rest)
      left = right and operations[symbol](left, right)
    end
    return left, after
  end
end

local function aggregate(name, _, from, _, to)
  local column, first, last = from:sub(1, 1), tonumber(from:sub(2)), tonumber(to:sub(2))
  return function(sheet)
    local result = 0
    for row = first, last do
      local value = sheet[column .. row]
      result = name == "MAX" and math.max(result, value) or result + value
    end
    return result
  end
end

local formula
local atom = choice(
  token("%d+%.?%d*", function(digits)
    local value = tonumber(digits)
    return function() return value end
  end),
  sequence(aggregate, token("%u%u+"), token("%("), token("%u%d+"), token(","), token("%u%d+"), token("%)")),
  token("%u%d+", function(name) return function(sheet) return sheet[name] end end),
  sequence(function(_, inner) return inner end, token("%("), function(...) return formula(...) end, token("%)")))
formula = chain(chain(atom, token("[*/]")), token("[+-]"))

local function new_sheet()
  local formulas, values = {}, {}
  return setmetatable({}, {
    __index = function(sheet, name)
      if values[name] == nil then values[name] = formulas[name](sheet) end
      return values[name]
    end,
    __newindex = function(_, name, text)
      local constant = tonumber(text) or text
      formulas[name] = text:sub(1, 1) == "=" and assert(formula(text, 2)) or function() return constant end
      if next(values) then values = {} end
    end,
  })
end

local function split_csv(line)
  local fields, pos = {}, 1
  while pos <= #line do
    local field, after = line:match('^"([^"]*)",?()', pos)
    if not field then field, after = line:match("^([^,]*),?()", pos) end
    fields[#fields + 1], pos = field, after
  end
  return fields
end

local ROWS = 150
for book = 1, 96 do
  local csv = {}
  for row = 1, ROWS do
    csv[row] = ('"Part %d, boxed",%d,%.2f,=B# * C# * (1 - 0.05),"=SUM(D%d, D#) / MAX(B%d, B#)",=E# + %s')
      :format(row, math.random(50), math.random(9000) / 100, math.max(1, row - 9), math.max(1, row - 3),
        row > 1 and "F" .. row - 1 or "0")
      :gsub("#", row)
  end
  local sheet = new_sheet()
  for row, line in ipairs(csv) do
    for column, field in ipairs(split_csv(line)) do sheet[string.char(64 + column) .. row] = field end
  end
  local total = 0
  for _ = 1, 15 do
    sheet["B" .. math.random(ROWS)] = tostring(math.random(50))
    total = total + sheet["F" .. ROWS]
  end
  if book % 24 == 0 then print(sheet.A7, ("%.4f"):format(total)) end
end
