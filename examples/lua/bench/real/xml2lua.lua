-- xml2lua reads catalogues into plain tables, and then into document trees.
package.path = "./?.lua"
local xml2lua = require("xml2lua")

local function countNodes(node)
  local count = 1
  for _, child in pairs(node) do
    count = count + (type(child) == "table" and countNodes(child) or 1)
  end
  return count
end

for _, path in ipairs({ "books.xml", "people1.xml", "people2.xml" }) do
  -- A declaration or a document type may only stand at the top of a document.
  local records = xml2lua.loadFile(path):gsub("<%?.-%?>", "")
  records = records:gsub("<!DOCTYPE[^[>]*%b[]>", ""):gsub("<!DOCTYPE.->", "")
  local text = "<catalogue>" .. records:rep(5) .. "</catalogue>"
  for _, style in ipairs({ "tree", "dom" }) do
    local count = 0
    for _ = 1, 50 do
      local handler = require("xmlhandler." .. style):new()
      xml2lua.parser(handler):parse(text)
      count = count + countNodes(handler.root)
    end
    print(path, style, count)
  end
end
