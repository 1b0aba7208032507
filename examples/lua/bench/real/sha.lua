-- pure_lua_SHA hashes its own test file with eight algorithms.
local sha = dofile("sha2.lua")
local text = assert(io.open("sha2_test.lua")):read(40000)
local NAMES = { "md5", "sha1", "sha256", "sha512", "sha3_256", "blake2s", "blake2b", "blake3" }
for _, name in ipairs(NAMES) do
  print(name, sha[name](text))
end
print(sha.hmac(sha.sha256, "key", sha.bin_to_base64(text)))
