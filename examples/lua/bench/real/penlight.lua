-- Penlight reports on its own manual and source, with its lists, sets, lexer and templates.
package.path = "lua/?.lua"
local List, Set, OrderedMap = require("pl.List"), require("pl.Set"), require("pl.OrderedMap")
local lexer, seq, stringx = require("pl.lexer"), require("pl.seq"), require("pl.stringx")
local tablex, template, utils = require("pl.tablex"), require("pl.template"), require("pl.utils")

local REPORT = [[
== $(title): $(#ranking) words, $(shared) of them in every file so far
# for entry in ranking:slice(1, 10):iter() do
$(pad(entry.word, 20)) $(entry.count)
# end
]]

local everywhere
local function report(title, words)
  local ranking = List()
  for word, count in tablex.sort(seq.count_map(words)) do
    ranking:append({ word = word, count = count })
  end
  ranking = tablex.deepcopy(ranking):sort(function(a, b)
    return a.count > b.count or a.count == b.count and a.word < b.word
  end)
  everywhere = (everywhere or Set(words)) * Set(words)
  local values =
    { title = title, ranking = ranking, shared = Set.len(everywhere), pad = stringx.ljust }
  io.write((assert(template.substitute(REPORT, values))))
end

local CHAPTERS = "01-introduction 02-arrays 03-strings 06-data 07-functional 08-additional"
for name in List.split(CHAPTERS):iter() do
  local text = assert(utils.readfile("docs_topics/" .. name .. ".md"))
  local words = List()
  for line in stringx.splitlines(text):map(stringx.strip):iter() do
    words:extend(stringx.split(line):filter(stringx.isalpha):map(string.lower))
  end
  report(name, words)
  print(stringx.fill(words:slice(1, 400):join(" "), 60))
end

local MODULES = "xml utils tablex stringx data Date List lexer pretty seq array2d path dir lapp"
for name in List.split(MODULES):iter() do
  local names, kinds = List(), OrderedMap()
  for kind, value in lexer.lua(assert(utils.readfile("lua/pl/" .. name .. ".lua"))) do
    kinds:set(kind, (kinds:get(kind) or 0) + 1)
    if kind == "iden" then names:append(value) end
  end
  report(name, names)
  print(kinds:keys():join(" "), kinds:values():reduce("+"))
end
