local name = os.tmpname()
local file = assert(io.open(name, "w"))
print(io.type(file), file:write("first\r\n", 2, " ", 0.5, "\n\n", "0x1F -3e2 .5x\0\255"), file:seek()) -- expect: file	true	29
print(file:read()) -- expect: nil	Bad file descriptor	9
print(file:close(), io.type(file), io.type(42), tostring(file)) -- expect: true	closed file	nil	file (closed)
print(pcall(function() file:read() end)) -- expect: false	library/files.lua:6: attempt to use a closed file

file = assert(io.open(name, "rb"))
print(#file:read(), file:read("*n", "*n", "*l", "*l")) -- expect: 6	2	0.5		
print(file:read("*n", "*number", "*n", "*n", "*a")) -- expect: 31	-300	0.5	nil
print(file:read(0), file:read(1), file:seek("cur"), file:read("*a"):byte(1, -1)) -- expect: 	x	27	0	255
print(file:read(0), file:read(1), file:read("*l"), file:read("*a")) -- expect: nil	nil	nil	
print(file:seek("set", 1), file:read(3), file:seek("cur", -2), file:read(2), file:seek("end")) -- expect: 1	irs	2	rs	29
print(file:seek("set", -1)) -- expect: nil	Invalid argument	22
print(file:write("x")) -- expect: nil	Bad file descriptor	9
print(pcall(function() file:read("l") end)) -- expect: false	library/files.lua:16: bad argument #1 to 'read' (invalid option)
print(pcall(function() file:read("*x") end)) -- expect: false	library/files.lua:17: bad argument #1 to 'read' (invalid format)
print(pcall(function() file:seek("middle") end)) -- expect: false	library/files.lua:18: bad argument #1 to 'seek' (invalid option 'middle')
print(pcall(function() file.read() end)) -- expect: false	library/files.lua:19: bad argument #1 to 'read' (FILE* expected, got no value)
file:close()

file = assert(io.open(name, "r+"))
file:read(2)
file:seek("cur")
file:write("RS")
file:seek("set")
print(file:read(5), file:close()) -- expect: fiRSt	true
file = assert(io.open(name, "a+"))
file:write("\ntail")
print(file:seek("end", -4), file:read("*a"), file:close()) -- expect: 30	tail	true

-- Lines that span the buffers.
io.output(name)
for i = 1, 3000 do io.write(i, ("."):rep(i % 90), "\n") end
io.write(("long"):rep(40000))
io.close()
print(pcall(function() io.write("x") end)) -- expect: false	library/files.lua:37: standard output file is closed
io.output(io.stdout)
local count, size = 0, 0
local lines = io.lines(name)
for line in lines do count, size = count + 1, size + #line end
print(count, size, pcall(lines)) -- expect: 3001	303523	false	file is already closed
io.input(name)
print(io.read("*n", 2), io.lines()(), #io.read("*a"), io.input():close()) -- expect: 1	..	306516	true
print(pcall(function() io.read() end)) -- expect: false	library/files.lua:45: standard input file is closed
io.input(io.stdin)

file = assert(io.open(name, "w"))
file:setvbuf("no")
file:write("at once")
local reader = assert(io.open(name))
print(reader:read("*a"), file:write(" and more"), reader:read("*a"), reader:close(), file:close()) -- expect: at once	true	 and more	true	true
io.open(name, "w"):write("dropped")
collectgarbage()
print(io.open(name):read("*a")) -- expect: dropped
file = io.tmpfile()
print(file:write("scratch"), file:seek("set"), file:lines()(), file:close()) -- expect: true	0	scratch	true

print(os.rename(name, name .. " café"), os.remove(name .. " café"), select(3, os.remove(name))) -- expect: true	true	2
print(io.open("/no/such/file")) -- expect: nil	/no/such/file: No such file or directory	2
print(io.open("/no/such/file", "q")) -- expect: nil	/no/such/file: Invalid argument	22
print(io.open(".", "w")) -- expect: nil	.: Is a directory	21
print(pcall(function() io.lines("/no/such/file") end)) -- expect: false	library/files.lua:63: bad argument #1 to 'lines' (/no/such/file: No such file or directory)
print(io.stdout:close()) -- expect: nil	cannot close standard file
print(io.stdout:write("standard ") == io.write("output ", 1e15, " "), io.flush()) -- expect: standard output 1e+15 true	true
print(pcall(function() io.write({}) end)) -- expect: false	library/files.lua:66: bad argument #1 to 'write' (string expected, got table)
print(io.popen("echo from a shell"):read("*l"), os.execute("exit 3")) -- expect: from a shell	768
