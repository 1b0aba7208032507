print(loadstring("return 1 + 1, ...")("argument")) -- expect: 2	argument
print(loadstring("return 1 +")) -- expect: nil	[string "return 1 +"]:1: unexpected symbol near '<eof>'
print(loadstring("x = = 1", "=name")) -- expect: nil	name:1: unexpected symbol near '='
print(loadstring("x = = 1", "@file.lua")) -- expect: nil	file.lua:1: unexpected symbol near '='
print(loadstring("local a\nx = = 1")) -- expect: nil	[string "local a..."]:2: unexpected symbol near '='
print(loadstring("#!not skipped in a string")) -- expect: nil	[string "#!not skipped in a string"]:1: unexpected symbol near '#'
print(pcall(loadstring("error('inside')", "chunk"))) -- expect: false	[string "chunk"]:1: inside
local pieces = { "return ", "'pie", "ces'" }
print(load(function() return table.remove(pieces, 1) end)()) -- expect: pieces
print((load(function() return {} end))) -- expect: nil
local hidden = "local"
print(loadstring("return hidden")(), setfenv(loadstring("return hidden"), { hidden = hidden })()) -- expect: nil	local
print(#loadstring("return '\200\255'")(), loadstring("")()) -- expect: 2
local long = "local " .. ("a"):rep(50)
print(select(2, loadstring(long .. " = ="))) -- expect: [string "local aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa = ="]:1: unexpected symbol near '='
