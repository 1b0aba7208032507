-- Diff Match Patch compares two revisions of an article, and makes a patch from the differences.
bit32 = {} -- Only fuzzy matching calls this library, which Lua 5.1 lacks.
local dmp = dofile("lua/diff_match_patch.lua")
dmp.settings({ Diff_Timeout = 0 })
local before = assert(io.open("lua/tests/speedtest1.txt")):read(3000)
local after = assert(io.open("lua/tests/speedtest2.txt")):read(3000)
local differences = dmp.diff_main(before, after, false)
print(#differences, dmp.diff_levenshtein(differences))
dmp.diff_cleanupSemantic(differences)
print(dmp.diff_prettyHtml(differences))
print(dmp.patch_toText(dmp.patch_make(before, differences)))
