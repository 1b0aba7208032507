print(("hello world"):gsub("o", "0")) -- expect: hell0 w0rld	2
print(("hello world"):gsub("(%w+) (%w+)", "%2 %1 %0 %%")) -- expect: world hello hello world %	1
print(("hello world"):gsub("%w+", "<%1>", 1)) -- expect: <hello> world	1
print(("abc"):gsub("", "-")) -- expect: -a-b-c-	4
print(("abc d"):gsub("%w*", "x")) -- expect: xx xx	4
print(("aaa"):gsub("^a", 1.5)) -- expect: 1.5aa	1
print(("abc"):gsub("()", "%1")) -- expect: 1a2b3c4	4
print(("$a $b $c"):gsub("%$(%w)", { a = 1, b = false })) -- expect: 1 $b $c	3
print(("a b"):gsub("%w", setmetatable({}, { __index = function(_, k) return k:upper() end }))) -- expect: A B	2
print(("a=1 b=2"):gsub("(%w)=(%w)", function(k, v) if k == "b" then return v .. k end end)) -- expect: a=1 2b	2
print(("ab cde"):gsub("%w+", function(word) return (word:gsub("%w+", string.len)) end)) -- expect: 2 3	2
local long, count = ("ab"):rep(3000):gsub("a", "xy")
print(#long, count, long == ("xyb"):rep(3000)) -- expect: 9000	3000	true
print(pcall(string.gsub, "a", "a", "%2")) -- expect: false	invalid capture index
print(pcall(string.gsub, "a", "a", { a = {} })) -- expect: false	invalid replacement value (a table)
print(pcall(function() string.gsub("a", "a") end)) -- expect: false	strings/gsub.lua:16: bad argument #3 to 'gsub' (string/function/table expected)
