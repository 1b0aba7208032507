local function endless() return 1 + endless() end
local ok, message = pcall(endless)
print(ok, message:match(":%d+: stack overflow")) -- expect: false	:1: stack overflow
local t = setmetatable({}, { __index = function(self, k) return self[k + 1] + 1 end })
print((select(2, pcall(function() return t[1] end)):match("stack overflow"))) -- expect: stack overflow
local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
print(depth(100)) -- expect: 100
