-- Penlight refuses to load without the C module LuaFileSystem, even for tests that need no files.
return { attributes = function() end, currentdir = function() return "." end }
