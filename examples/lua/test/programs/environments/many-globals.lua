-- Globals that outgrow their fields still change under code that is hot.
function answer() return 1 end
local function sum() local total = 0 for _ = 1, 6000 do total = total + answer() end return total end
print(sum()) -- expect: 6000
for i = 1, 50 do _G["global" .. i] = i end
print(sum(), global50) -- expect: 6000	50
answer = function() return 2 end
print(sum()) -- expect: 12000
function later() return 3 end
local function product() local last for _ = 1, 6000 do last = later and later() end return last end
print(product()) -- expect: 3
for _, name in ipairs { "a", "b", "c", "later" } do _G[name] = nil end
print(product()) -- expect: nil
