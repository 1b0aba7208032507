local moment = 1700000000
print(os.date("!%Y-%m-%d %H:%M:%S", moment), os.date("!%c", 86400 * 365), os.date("!%x %X %p %%", 0)) -- expect: 2023-11-14 22:13:20	Fri Jan  1 00:00:00 1971	01/01/70 00:00:00 AM %
print(os.date("!%a %A %b %B %C %d %e %I %j %u %w %y %z %D %F %R %r %T %q 100%", moment)) -- expect: Tue Tuesday Nov November 20 14 14 10 318 2 2 23 +0000 11/14/23 2023-11-14 22:13 10:13:20 PM 22:13:20 %q 100%
for _, day in ipairs({ 18262, 18627, 18630, 19358, 20087 }) do io.write(os.date("!%U/%W/%V/%G/%g ", day * 86400)) end
print() -- expect: 00/00/01/2020/20 52/52/53/2020/20 01/00/53/2020/20 01/00/52/2022/22 52/53/01/2025/25 
local date = os.date("!*t", moment)
print(date.year, date.month, date.day, date.hour, date.min, date.sec, date.wday, date.yday, date.isdst) -- expect: 2023	11	14	22	13	20	3	318	false

-- These hold in every time zone.
print(os.time(os.date("*t", moment)) == moment, os.date("%F %T", os.time({ year = 2024, month = 14, day = "30" }))) -- expect: true	2025-03-02 12:00:00
print(os.time({ year = 2021, month = 1, day = 2, hour = 0, sec = 61 }) - os.time({ year = 2021, month = 1, day = 1 })) -- expect: 43261
print(pcall(function() os.time({ year = 2020, month = 1 }) end)) -- expect: false	library/os.lua:12: field 'day' missing in date table
print(os.difftime(10, 4), os.time() > moment, os.time() % 1, os.clock() > 0) -- expect: 6	true	0	true
print(os.getenv("NO_SUCH_VARIABLE"), os.getenv("toString"), type(os.getenv("PATH"))) -- expect: nil	nil	string
print(os.setlocale(), os.setlocale("C"), os.setlocale("xx_YY")) -- expect: C	C	nil
print(pcall(function() os.setlocale("C", "colour") end)) -- expect: false	library/os.lua:16: bad argument #2 to 'setlocale' (invalid option 'colour')
print(os.remove("/no/such/file")) -- expect: nil	/no/such/file: No such file or directory	2
print(os.rename("/no/such/file", "/no/other")) -- expect: nil	/no/such/file: No such file or directory	2
