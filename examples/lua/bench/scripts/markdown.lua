-- Converts generated Markdown documents to HTML, and indexes their words.
math.randomseed(11)

local words = {}
for word in ([[the a of river stone light garden window engine quietly under over between
  morning table letter bridge forest winter carries opens finds remembers small bright
  heavy R&D x<y "quoted" it's number]]):gmatch("%S+") do
  table.insert(words, word)
end

local function sentence()
  local parts = {}
  for i = 1, math.random(5, 14) do
    local word, roll = words[math.random(#words)], math.random(30)
    if roll == 1 then word = "**" .. word .. "**"
    elseif roll == 2 then word = "*" .. word .. "*"
    elseif roll == 3 then word = "`" .. word .. "()`"
    elseif roll == 4 then word = "[" .. word .. "](/wiki/" .. math.random(99) .. ")"
    end
    parts[i] = word
  end
  return (table.concat(parts, " "):gsub("^%l", string.upper)) .. "."
end

local function document()
  local lines = {}
  for _ = 1, 40 do
    local roll = math.random(8)
    if roll == 1 then
      table.insert(lines, string.rep("#", math.random(3)) .. " " .. sentence())
    elseif roll == 2 then
      for _ = 1, math.random(2, 5) do table.insert(lines, "- " .. sentence()) end
    elseif roll == 3 then
      table.insert(lines, "```\nif a < b then\n  return a & b\nend\n```")
    elseif roll == 4 then
      table.insert(lines, "> " .. sentence())
    else
      for _ = 1, math.random(4) do table.insert(lines, sentence() .. "  " .. sentence() .. " ") end
    end
    table.insert(lines, "")
  end
  return table.concat(lines, "\n")
end

local entities = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

local function escape(text)
  return (text:gsub('[&<>"]', entities))
end

local function trim(text)
  return text:match("^%s*(.-)%s*$")
end

local function inline(text)
  text = escape(trim(text)):gsub("%s+", " ")
  text = text:gsub("`([^`]+)`", "<code>%1</code>")
  text = text:gsub("%*%*(.-)%*%*", "<strong>%1</strong>")
  text = text:gsub("%*(.-)%*", "<em>%1</em>")
  text = text:gsub("(%b[])(%b())", function(label, url)
    return ('<a href="%s">%s</a>'):format(url:sub(2, -2), label:sub(2, -2))
  end)
  return text
end

local function slug(title)
  return (title:lower():gsub("[^%w]+", "-"):gsub("^%-+", ""):gsub("%-+$", ""))
end

local function to_html(source)
  local out, open = {}, nil
  local function switch(tag)
    if open == tag then return end
    if open then out[#out + 1] = "</" .. open .. ">" end
    if tag then out[#out + 1] = "<" .. tag .. ">" end
    open = tag
  end
  for line in (source .. "\n"):gmatch("(.-)\n") do
    local hashes, title = line:match("^(#+)%s+(.*)")
    if line:sub(1, 3) == "```" then
      switch(open ~= "pre" and "pre" or nil)
    elseif open == "pre" then
      out[#out + 1] = escape(line)
    elseif hashes then
      switch(nil)
      out[#out + 1] = ('<h%d id="%s">%s</h%d>'):format(#hashes, slug(title), inline(title), #hashes)
    elseif line:find("^[-*]%s") then
      switch("ul")
      out[#out + 1] = "<li>" .. inline(line:sub(3)) .. "</li>"
    elseif line:find("^>") then
      switch("blockquote")
      out[#out + 1] = inline(line:sub(2))
    elseif line:find("^%s*$") then
      switch(nil)
    else
      switch("p")
      out[#out + 1] = inline(line)
    end
  end
  switch(nil)
  return table.concat(out, "\n")
end

local size, checksum, index, html = 0, 0, {}, nil
for _ = 1, 720 do
  html = to_html(document())
  size = size + #html
  for i = 1, #html, 17 do checksum = (checksum * 31 + html:byte(i)) % 1000000007 end
  for word in html:gsub("<[^>]*>", ""):gmatch("%a+") do
    word = word:lower()
    index[word] = (index[word] or 0) + 1
  end
end
print(html:sub(1, 300))
print(size, checksum, index.river, index.the, index.amp)
