-- The Teal compiler checks the types of its own source, and translates it to Lua.
local tl = dofile("tl.lua")
local result = assert(tl.process("tl.tl", assert(tl.init_env(false, "off", "5.1"))))
print(#result.syntax_errors, #result.type_errors, #result.warnings)
print((tl.pretty_print_ast(result.ast, "5.1")))
