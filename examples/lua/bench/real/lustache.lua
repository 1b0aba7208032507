-- lustache renders the pages of a shop from Mustache templates.
package.path = "src/?.lua"
local lustache = require("lustache")

local PAGE = [[
{{> header}}
{{#orders}}
<h2>Order {{id}} for {{customer.name}}</h2>
<ul>{{#items}}{{> item}}{{/items}}</ul>
{{^items}}<p>Nothing was ordered.</p>{{/items}}
{{#urgent}}<b>{{{note}}}</b>{{/urgent}}
{{/orders}}
]]
local PARTIALS = {
  header = "{{! The same on every page }}<title>{{shop}}: page {{page}}</title>",
  item = "<li>{{count}} x {{name}} = {{total}} {{currency}}{{#tags}} [{{.}}]{{/tags}}</li>",
}

local function total(item) return item.count * item.price end

local size, html = 0, nil
for page = 1, 150 do
  local orders = {}
  for id = 1, 20 do
    local items = {}
    for n = 1, (page + id) % 7 do
      local name = "Nuts & bolts <" .. n .. ">"
      items[n] = { name = name, count = n, price = id, total = total, tags = { "new", "sale" } }
    end
    orders[id] = {
      id = page * 100 + id,
      customer = { name = "O'Brien " .. id },
      items = items,
      urgent = id % 3 == 0,
      note = "<i>Today</i>",
    }
  end
  local view = { shop = "Tools", currency = "EUR", page = page, orders = orders }
  html = lustache:render(PAGE, view, PARTIALS)
  size = size + #html
end
print(html, size)
