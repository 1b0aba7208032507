-- markdown.lua converts Penlight's manual to HTML.
arg = nil -- The module would take a script of this name for its own command line.
local markdown = dofile("markdown.lua")
local CHAPTERS = "01-introduction 02-arrays 03-strings 04-paths 05-dates 06-data 07-functional"
  .. " 08-additional"
for name in CHAPTERS:gmatch("%S+") do
  print(markdown(assert(io.open("../Penlight/docs_topics/" .. name .. ".md")):read("*a")))
end
