-- Parses an XML catalogue into a tree, queries it with selectors, and writes it out as Lua source.
math.randomseed(47)

local function catalogue(count)
  local genres, out = { "history", "travel", "poetry", "science" }, { '<?xml version="1.0"?>\n<catalogue>' }
  for i = 1, count do
    out[#out + 1] = string.format([[
  <book id="b%d" genre='%s'>
    <title lang="en">Volume %d: Salt &amp; Stone</title><!-- checked -->
    <price currency="EUR">%.2f</price>%s
    <authors>%s</authors>
  </book>]], i, genres[math.random(4)], math.random(999), math.random(500, 6000) / 100,
      i % 4 == 0 and "<signed/>" or "", ("<author>A. N&#46; Other</author>"):rep(math.random(3)))
  end
  return table.concat(out, "\n") .. "\n</catalogue>"
end

local named = { amp = "&", lt = "<", gt = ">", quot = '"' }

local function unescape(text)
  return (text:gsub("&(#?)(%w+);", function(hash, name)
    return hash == "#" and string.char(tonumber(name)) or named[name]
  end))
end

local function parse(xml)
  xml = xml:gsub("<!%-%-.-%-%->", ""):gsub("<%?.-%?>", "")
  local stack, pos = { { tag = "document", attributes = {} } }, 1
  while true do
    local start, stop, closing, tag, rest, empty = xml:find("<(/?)([%w:]+)(.-)(/?)>", pos)
    if not start then return stack[1] end
    local text = xml:sub(pos, start - 1)
    if text:find("%S") then table.insert(stack[#stack], unescape(text)) end
    if closing == "/" then
      assert(table.remove(stack).tag == tag, "mismatched tag")
    else
      local element = { tag = tag, attributes = {} }
      rest:gsub("([%w-]+)=([\"'])(.-)%2", function(name, _, value) element.attributes[name] = unescape(value) end)
      table.insert(stack[#stack], element)
      if empty == "" then table.insert(stack, element) end
    end
    pos = stop + 1
  end
end

local function descend(element, visit)
  for _, child in ipairs(element) do
    if type(child) == "table" then
      visit(child)
      descend(child, visit)
    end
  end
end

local function select_all(root, selector)
  local current = { root }
  for step in selector:gmatch("%S+") do
    local tag, name, value = step:match("^(%w+)%[?(%w*)=?(%w*)%]?$")
    local found = {}
    for _, element in ipairs(current) do
      descend(element, function(child)
        if child.tag == tag and (name == "" or child.attributes[name] == value) then found[#found + 1] = child end
      end)
    end
    current = found
  end
  return current
end

local function dump(value, indent, write)
  if type(value) ~= "table" then return write(("%q"):format(value)) end
  local keys = {}
  for key in pairs(value) do table.insert(keys, key) end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then return type(a) > type(b) end
    return a < b
  end)
  write("{\n")
  for _, key in ipairs(keys) do
    write(indent .. "  " .. (type(key) == "string" and key .. " = " or ""))
    dump(value[key], indent .. "  ", write)
    write(",\n")
  end
  write(indent .. "}")
end

for round = 1, 96 do
  local document, value, pieces = parse(catalogue(300)), 0, {}
  for _, price in ipairs(select_all(document, "book[genre=travel] price")) do value = value + price[1] end
  dump(document, "", function(piece) pieces[#pieces + 1] = piece end)
  local source = table.concat(pieces)
  if round % 24 == 0 then
    print(#source, value, #select_all(document, "authors author"), select_all(document, "title")[1][1])
  end
end
