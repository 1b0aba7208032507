-- Renders invoices as text and as HTML, through string buffers and a compiled template.
math.randomseed(21)

local Buffer = {}
Buffer.__index = Buffer

function Buffer.new() return setmetatable({ size = 0 }, Buffer) end
function Buffer:line(format, ...) return self:add(format:format(...)):add("\n") end
function Buffer:__tostring() return table.concat(self) end

function Buffer:add(text)
  self.size = self.size + 1
  self[self.size] = text
  return self
end

local function money(cents)
  local whole = tostring(math.floor(cents / 100)):reverse():gsub("(%d%d%d)", "%1,"):reverse()
  return whole:gsub("^,", "") .. string.format(".%02d", cents % 100)
end

local function centre(text, width)
  local left = math.floor((width - #text) / 2)
  return string.rep(" ", left) .. text .. string.rep(" ", width - left - #text)
end

local function wrap(text, width)
  local lines, line = {}, ""
  for word in text:gmatch("%S+") do
    if #line + #word >= width then
      lines[#lines + 1], line = line, word
    else
      line = line == "" and word or line .. " " .. word
    end
  end
  lines[#lines + 1] = line
  return lines
end

local function compile(template)
  local code = { "local out = {}" }
  for text, kind, body in (template .. "<% %>"):gmatch("(.-)<%%(=?)(.-)%%>") do
    code[#code + 1] = ("out[#out + 1] = %q"):format(text)
    code[#code + 1] = kind == "=" and "out[#out + 1] = tostring(" .. body .. ")" or body
  end
  code[#code + 1] = "return table.concat(out)"
  local render = assert(loadstring(table.concat(code, "\n"), "template"))
  local fallback = { __index = _G }
  return function(data)
    return setfenv(render, setmetatable({ invoice = data, money = money }, fallback))()
  end
end

local as_html = compile([[
<h1>Invoice <%= invoice.number %> for <%= invoice.customer:upper() %></h1>
<table><% for i, item in ipairs(invoice.items) do %>
  <tr class="<%= i % 2 == 0 and "even" or "odd" %>"><td><%= item.name %></td>
  <td><%= item.count %></td><td><%= money(item.count * item.price) %></td></tr><% end %>
</table>
]])

local TERMS = "Dear $customer, payment of invoice $number is due within $days days. Goods remain "
  .. "our property until they are paid in full. Please quote the number in all letters."

local function as_text(invoice)
  local out, total = Buffer.new(), 0
  out:line("|%s|", centre("INVOICE " .. invoice.number, 58)):line("%s", ("="):rep(60))
  for i, item in ipairs(invoice.items) do
    total = total + item.count * item.price
    out:line("%2d. %-22s %4d x %9s %6.1f kg", i, item.name, item.count, money(item.price), item.weight)
  end
  out:line("%s", ("-"):rep(60)):line("%-40s%20s", "Total", money(total))
  for _, line in ipairs(wrap(TERMS:gsub("%$(%w+)", invoice), 60)) do out:add(line):add("\n") end
  return tostring(out)
end

local materials = { "Oak", "Steel", "Copper", "Linen", "Glass" }
local goods = { "shelf", "bracket", "lamp", "curtain", "table top", "hinge" }

local size, checksum, text = 0, 0, nil
for number = 1, 21000 do
  local invoice = { number = ("%06d"):format(number), customer = "Shop " .. number % 97, days = 30, items = {} }
  for i = 1, math.random(3, 12) do
    invoice.items[i] = {
      name = materials[math.random(#materials)] .. " " .. goods[math.random(#goods)],
      count = math.random(40), price = math.random(99, 250000), weight = math.random() * 30,
    }
  end
  text = as_text(invoice)
  for _, page in ipairs({ text, as_html(invoice) }) do
    size = size + #page
    checksum = (checksum * 33 + page:byte(math.floor(#page / 2))) % 16777213
  end
end
io.write(text, size, " ", checksum, "\n")
