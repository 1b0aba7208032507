local function line(source) return (select(2, pcall(loadstring(source))):match(":(%d+):")) end
print(line("local a\nlocal b = a +\n1\n"), line("local a\nlocal b = 1\n..\na\n"), line("local a = -\n\nx")) -- expect: 3	4	3
print(line("f(\n1,\n2\n)"), line("x\n.\ny\n.z = 1"), line("local v = x.y\n+\n1"), line("print(x.y\n)")) -- expect: 1	3	2	2
print(line("x.y =\n\n1"), line("x\n:m(\n)"), line("string\n:m(\n)"), line("function x.y()\nend")) -- expect: 3	2	2	1
print(line("for i = 1,\n{}\ndo\nend"), line("for k in\n1\ndo\nend"), line("local t = {\nx.y\n}")) -- expect: 3	2	3
print(line("\r\n\r\nerror('x')"), line("--[[\n\n]] local s = [[\n]] error('x')"), line("local s = 'a\\\nb' f()")) -- expect: 3	4	2
print(line("\n\r\n\rerror('x')")) -- expect: 3
