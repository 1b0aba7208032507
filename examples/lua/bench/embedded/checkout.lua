-- The rules of a shop's checkout: the kind of script that a server loads afresh for each request.
local TAX = { food = 0.07, books = 0.05, tools = 0.19, toys = 0.19, clothes = 0.16 }
local ZONES = { DE = "home", AT = "near", FR = "near", NL = "near", US = "far", JP = "far" }
local POSTAGE = {
  home = { base = 390, perKilo = 50, freeFrom = 4000 },
  near = { base = 790, perKilo = 120, freeFrom = 9000 },
  far = { base = 1990, perKilo = 600 },
}
local COUPONS = {
  WELCOME = { percent = 10, firstOrder = true },
  SPRING = { percent = 15, kind = "clothes" },
  FIVE = { amount = 500, minimum = 2500 },
}
local BLOCKED = { "example.invalid", "spam.test" }

local function round(x)
  return math.floor(x + 0.5)
end

local function clamp(x, low, high)
  if x < low then return low end
  if x > high then return high end
  return x
end

local function trim(text)
  return (text:gsub("^%s+", ""):gsub("%s+$", ""))
end

local function contains(list, wanted)
  for _, value in ipairs(list) do
    if value == wanted then return true end
  end
  return false
end

local function money(cents)
  return string.format("%d.%02d", math.floor(cents / 100), cents % 100)
end

local function checkEmail(email)
  if type(email) ~= "string" then return "no address" end
  local user, domain = trim(email):lower():match("^([%w%.%-_]+)@([%w%.%-]+)$")
  if not user then return "a malformed address" end
  if contains(BLOCKED, domain) then return "a blocked domain" end
end

local function checkItems(items)
  if #items == 0 then return "an empty cart" end
  if #items > 100 then return "too many items" end
  for index, item in ipairs(items) do
    if item.count < 1 or item.count % 1 ~= 0 then
      return "a bad count in line " .. index
    end
    if not TAX[item.kind] then
      return "an unknown kind in line " .. index
    end
  end
end

local function subtotal(items, kind)
  local sum = 0
  for _, item in ipairs(items) do
    if kind == nil or item.kind == kind then
      sum = sum + item.price * item.count
    end
  end
  return sum
end

local function weight(items)
  local grams = 0
  for _, item in ipairs(items) do
    grams = grams + (item.grams or 250) * item.count
  end
  return grams / 1000
end

local function bulkDiscount(items)
  local discount = 0
  for _, item in ipairs(items) do
    if item.count >= 50 then
      discount = discount + item.price * item.count * 0.12
    elseif item.count >= 10 then
      discount = discount + item.price * item.count * 0.05
    end
  end
  return round(discount)
end

local function couponDiscount(order)
  local coupon = order.coupon and COUPONS[order.coupon:upper()]
  if not coupon then return 0 end
  if coupon.firstOrder and order.customer.orders > 0 then return 0 end
  local base = subtotal(order.items, coupon.kind)
  if base < (coupon.minimum or 0) then return 0 end
  return coupon.amount or round(base * coupon.percent / 100)
end

local function loyaltyDiscount(customer, sum)
  local percent = clamp(math.floor(customer.orders / 5), 0, 8)
  return round(sum * percent / 100)
end

local function postage(order, sum)
  local rates = POSTAGE[ZONES[order.country] or "far"]
  if rates.freeFrom and sum >= rates.freeFrom then return 0 end
  local cost = rates.base + math.ceil(weight(order.items)) * rates.perKilo
  return order.express and cost * 2 or cost
end

local function tax(order)
  if ZONES[order.country] == "far" then return 0 end
  local sum = 0
  for _, item in ipairs(order.items) do
    sum = sum + item.price * item.count * TAX[item.kind]
  end
  return round(sum)
end

local function risk(order, total)
  local score = 0
  if order.customer.orders == 0 then score = score + 20 end
  if total > 50000 then score = score + 30 end
  if order.express then score = score + 10 end
  if order.customer.country ~= order.country then score = score + 25 end
  return score
end

local Receipt = {}
Receipt.__index = Receipt

function Receipt.new()
  return setmetatable({ lines = {}, total = 0 }, Receipt)
end

function Receipt:add(label, cents)
  if cents == 0 then return end
  self.lines[#self.lines + 1] = label .. " " .. money(math.abs(cents))
  self.total = self.total + cents
end

function Receipt:text()
  return table.concat(self.lines, "; ") .. " = " .. money(self.total)
end

function refund(order, returned)
  local sum = 0
  for _, line in ipairs(returned) do
    local item = order.items[line.index]
    if not item then error("no line " .. tostring(line.index)) end
    if item.kind == "food" then error("food cannot be returned") end
    local count = clamp(line.count, 0, item.count)
    sum = sum + item.price * count * (1 + TAX[item.kind])
  end
  if order.age > 30 then sum = sum * 0.8 end
  return round(sum)
end

function recommend(order, catalogue)
  local kinds, found = {}, {}
  for _, item in ipairs(order.items) do
    kinds[item.kind] = (kinds[item.kind] or 0) + item.count
  end
  for _, item in ipairs(catalogue) do
    if kinds[item.kind] then
      found[#found + 1] = { name = item.name, score = kinds[item.kind] / item.price }
    end
  end
  table.sort(found, function(a, b) return a.score > b.score end)
  return found[1] and found[1].name
end

function deliveryDays(order)
  local zone = ZONES[order.country] or "far"
  local days = zone == "home" and 2 or zone == "near" and 4 or 12
  if order.express then days = math.ceil(days / 2) end
  if weight(order.items) > 30 then days = days + 3 end
  return days
end

function isLarge(item)
  return item.price * item.count > 1000 and item.kind == "tools"
end

function checkout(order)
  local problem = checkEmail(order.customer.email) or checkItems(order.items)
  if problem then return "refused: " .. problem end
  local receipt = Receipt.new()
  local sum = subtotal(order.items)
  receipt:add("goods", sum)
  receipt:add("bulk", -bulkDiscount(order.items))
  receipt:add("coupon", -couponDiscount(order))
  receipt:add("loyalty", -loyaltyDiscount(order.customer, sum))
  receipt:add("postage", postage(order, receipt.total))
  receipt:add("tax", tax(order))
  if risk(order, receipt.total) >= 60 then return "held for review" end
  return receipt:text()
end
