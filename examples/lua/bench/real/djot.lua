-- djot converts its own test files and Penlight's manual to HTML.
package.path = "./?.lua"
local djot = require("djot")

local function convert(path)
  local html = djot.render_html(djot.parse(assert(io.open(path)):read("*a")))
  print((html:gsub("<(%w+) [^>]*>", "<%1>"))) -- Attributes come in the order of `pairs`.
end

for name in ("emphasis lists tables footnotes links_and_images smart attributes"):gmatch("%S+") do
  convert("test/" .. name .. ".test")
end
local CHAPTERS = "01-introduction 02-arrays 03-strings 04-paths 05-dates 06-data 07-functional"
  .. " 08-additional"
for name in CHAPTERS:gmatch("%S+") do
  convert("../Penlight/docs_topics/" .. name .. ".md")
end
convert("../Fennel/reference.md")
convert("../Fennel/tutorial.md")
convert("../Fennel/changelog.md")
