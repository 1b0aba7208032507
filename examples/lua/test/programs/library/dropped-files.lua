-- Files that are dropped do not use up the descriptors, and those that are kept go on working.
local path, moved = os.tmpname(), os.tmpname()
local kept, nameless = io.open(path, "w+"), io.tmpfile()
kept:write("one ")
nameless:write("first ")
for _ = 1, 1010 do assert(io.open(moved)) if _ % 100 == 0 then collectgarbage() end end
os.rename(path, moved)
kept:write("two")
nameless:write("second")
print(kept:seek("set"), kept:read("*a"), io.open(moved):read("*a")) -- expect: 0	one two	one two
print(nameless:seek("set"), nameless:read("*a")) -- expect: 0	first second
print(kept:close(), nameless:close(), os.remove(moved)) -- expect: true	true	true
