-- Validates requests against schemas and applies them as transactions, with errors for refusals.
math.randomseed(13)

local Refusal = {}
Refusal.__index = Refusal
Refusal.__tostring = function(self) return self.code .. ": " .. self.detail end

local function refuse(code, detail)
  error(setmetatable({ code = code, detail = detail }, Refusal))
end

local is = {}

function is.number(low, high)
  return function(value, path)
    if type(value) ~= "number" then refuse("type", path .. " is a " .. type(value)) end
    if value < low or value > high then refuse("range", path .. " is out of range") end
  end
end

function is.text(pattern)
  return function(value, path)
    if not value:find(pattern) then refuse("format", path .. " is malformed") end
  end
end

function is.either(first, second)
  return function(value, path)
    if not pcall(first, value, path) then second(value, path) end
  end
end

function is.list(item)
  return function(value, path)
    assert(#value > 0, "empty list")
    for i, element in ipairs(value) do item(element, path .. "[" .. i .. "]") end
  end
end

function is.record(fields)
  return function(value, path)
    for _, field in ipairs(fields) do
      local name, check = unpack(field)
      if value[name] == nil then error("missing " .. name, 0) end
      check(value[name], path .. "." .. name)
    end
  end
end

local account_id = is.either(is.number(1, 200), is.text("^AC%d+$"))
local request_schema = is.record({
  { "from", account_id },
  { "payments", is.list(is.record({ { "to", account_id }, { "amount", is.number(1, 900) } })) },
})

local accounts = {}
for id = 1, 200 do accounts[id] = { balance = 2000, frozen = id % 41 == 0 } end

local function find_account(id)
  local account = accounts[type(id) == "string" and tonumber(id:sub(3)) or id]
  return assert(account, "no such account")
end

local function transaction(body, ...)
  local undo = {}
  local function set(object, key, value)
    undo[#undo + 1] = { object, key, object[key] }
    object[key] = value
  end
  local ok, result = pcall(body, set, ...)
  if ok then return result end
  for i = #undo, 1, -1 do
    local object, key, old = unpack(undo[i])
    object[key] = old
  end
  error(result, 0)
end

local function pay(set, request)
  local from, total = find_account(request.from), 0
  for _, payment in ipairs(request.payments) do
    local to = find_account(payment.to)
    if to.frozen then refuse("frozen", "account " .. payment.to) end
    if from.balance < payment.amount then refuse("funds", "balance is " .. from.balance) end
    set(from, "balance", from.balance - payment.amount)
    set(to, "balance", to.balance + payment.amount)
    total = total + payment.amount
  end
  return total
end

local function classify(problem)
  if getmetatable(problem) == Refusal then return problem.code end
  if problem:find("attempt to") then return "crash" end
  return (problem:gsub("^.-:%d+: ", ""))
end

local function random_id()
  local roll = math.random(100)
  if roll == 1 then return true end
  if roll == 2 then return "nobody" end
  if roll == 3 then return nil end
  return roll < 20 and "AC" .. math.random(210) or math.random(200)
end

local outcomes, moved = {}, 0
for _ = 1, 270000 do
  local request = { from = random_id(), payments = {} }
  for i = 1, math.random(40) == 1 and 0 or math.random(3) do
    request.payments[i] = { to = random_id(), amount = math.random(60) == 1 and "ten" or math.random(920) }
  end
  local ok, result = xpcall(function()
    request_schema(request, "request")
    return transaction(pay, request)
  end, classify)
  local outcome = ok and "done" or result
  outcomes[outcome] = (outcomes[outcome] or 0) + 1
  if ok then moved = moved + result end
end

local names = {}
for name in pairs(outcomes) do names[#names + 1] = name end
table.sort(names)
for _, name in ipairs(names) do print(name, outcomes[name]) end
print("moved", moved, "first balance", accounts[1].balance)
