local s = "one two, three (a (b) c) 12.5"
print(s:find("two")) -- expect: 5	7
print(s:find("(%a+), (%a+)")) -- expect: 5	14	two	three
print(s:find("(", 1, true), s:find("o", 2), s:find("o", -3), s:find("", 100)) -- expect: 16	7	nil	30	29
print(s:match("%b()"), s:match("%d+%.?%d*"), s:match("^two"), s:match("^two", 5), s:match("()t()")) -- expect: (a (b) c)	12.5	nil	two	5	6
print(s:match("^(.-) "), s:match("^(.*) "), s:match("((%a)(%a))")) -- expect: one	one two, three (a (b) c)	on	o	n
print(("  trim me  "):match("^%s*(.-)%s*$"), ("say 'a\"b' now"):match("(['\"])(.-)%1")) -- expect: trim me	'	a"b
print(("a]-^b"):match("[]^-]+"), ("a$b"):match("a$b"), ("a\0b"):find("%z")) -- expect: ]-^	a$b	2	2
local words = {}
for word in s:gmatch("%f[%w]%a+") do words[#words + 1] = word end
for key, value in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do words[#words + 1] = value .. key end
for position in ("ab"):gmatch("()") do words[#words + 1] = position end
for caret in ("^a^a"):gmatch("^a") do words[#words + 1] = caret end
print(table.concat(words, " ")) -- expect: one two three a b c 1a 2b 1 2 3 ^a ^a
print(pcall(string.match, "a", "(a")) -- expect: false	unfinished capture
print(pcall(string.match, "a", "a)")) -- expect: false	invalid pattern capture
print(pcall(string.match, "a", "[a")) -- expect: false	malformed pattern (missing ']')
print(pcall(string.match, "a", "a%")) -- expect: false	malformed pattern (ends with '%')
print(pcall(string.match, "b", "a%")) -- expect: true	nil
print(pcall(string.match, "a", "%1")) -- expect: false	invalid capture index
print(pcall(string.match, "a", ("()"):rep(33))) -- expect: false	too many captures
