-- Makes a web server's access log, then parses it with patterns and prints a report.
math.randomseed(7)

local methods = { "GET", "GET", "GET", "POST", "PUT", "DELETE" }
local sections = { "users", "orders", "search", "static", "admin", "cart", "help" }
local agents = {
  "Mozilla/5.0 (X11; Linux x86_64) Firefox/118.0",
  "Mozilla/5.0 (Macintosh; Intel Mac OS X 13_5) Safari/605.1",
  "curl/8.2.1",
  "Examplebot/2.1 (+http://bot.example/about)",
}
local statuses = { 200, 200, 200, 200, 204, 301, 304, 404, 500 }
local terms = { "red+shoes", "caf%C3%A9", "lua%205.1", "a%26b", "garden+hose", "tea" }

local function pick(list)
  return list[math.random(#list)]
end

local function make_log(count)
  local lines = {}
  for i = 1, count do
    local path = "/" .. pick(sections) .. "/" .. math.random(500)
    if math.random() < 0.4 then
      path = path .. "?q=" .. pick(terms) .. "&page=" .. math.random(9)
    end
    lines[i] = string.format(
      '10.%d.%d.%d - - [%02d/Mar/2021:%02d:%02d:%02d +0000] "%s %s HTTP/1.1" %d %d "%s"',
      math.random(0, 3), math.random(0, 15), math.random(1, 60),
      math.random(28), math.random(0, 23), math.random(0, 59), math.random(0, 59),
      pick(methods), path, pick(statuses), math.random(100, 90000), pick(agents))
  end
  return table.concat(lines, "\n")
end

local function url_decode(text)
  text = text:gsub("%+", " ")
  return (text:gsub("%%(%x%x)", function(hex)
    return string.char(tonumber(hex, 16))
  end))
end

local function parse_line(line)
  local ip, time, method, url, status, size, agent =
    line:match('^(%S+) %S+ %S+ %[(.-)%] "(%u+) (%S+) [^"]*" (%d+) (%d+) "(.*)"$')
  if not ip then return nil end
  local path, query = url:match("^([^?]*)%??(.*)$")
  local params = {}
  for key, value in query:gmatch("([^&=]+)=([^&]*)") do
    params[key] = url_decode(value)
  end
  return {
    ip = ip, hour = tonumber(time:match(":(%d%d):")), method = method, path = path,
    params = params, status = tonumber(status), size = tonumber(size), agent = agent,
  }
end

local function bump(counts, key, amount)
  counts[key] = (counts[key] or 0) + (amount or 1)
end

local function print_top(title, counts, limit)
  local keys = {}
  for key in pairs(counts) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b)
    if counts[a] ~= counts[b] then return counts[a] > counts[b] end
    return a < b
  end)
  print(title)
  for i = 1, math.min(limit, #keys) do
    print(("  %-28s %12d"):format(keys[i], counts[keys[i]]))
  end
end

local by_ip, by_route, by_hour, by_term, by_browser, failures = {}, {}, {}, {}, {}, {}
for day = 1, 6 do
  for line in make_log(25000):gmatch("[^\n]+") do
    local entry = assert(parse_line(line))
    local route = entry.method .. " " .. entry.path:gsub("%d+", ":id")
    bump(by_ip, entry.ip, entry.size)
    bump(by_route, route)
    bump(by_hour, entry.hour)
    if entry.params.q then bump(by_term, entry.params.q:lower()) end
    if not entry.agent:lower():find("bot", 1, true) then
      bump(by_browser, entry.agent:match("(%a+)/[%d.]+$"))
    end
    if entry.status >= 400 then bump(failures, "day " .. day) end
  end
end

print_top("Bytes by client", by_ip, 5)
print_top("Routes", by_route, 5)
print_top("Hours", by_hour, 3)
print_top("Searches", by_term, 6)
print_top("Browsers", by_browser, 3)
print_top("Failures", failures, 3)
