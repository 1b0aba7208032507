-- Compresses text with LZW and with Huffman codes, wraps it in Base64, and gets it back.
math.randomseed(31)

local function make_text(word_count)
  local stems = { "walk", "paint", "open", "count", "listen", "build", "wander", "mark", "fold" }
  local endings = { "", "s", "ed", "ing", "er", "ers" }
  local words = {}
  for i = 1, word_count do
    words[i] = stems[math.random(#stems)] .. endings[math.random(#endings)] .. (i % 9 == 0 and ".\n" or " ")
  end
  return table.concat(words)
end

local function lzw_compress(text)
  local codes, size, out, run = {}, 256, {}, ""
  for i = 0, 255 do codes[string.char(i)] = i end
  local function emit(code)
    out[#out + 1] = string.char(math.floor(code / 256), code % 256)
  end
  for char in text:gmatch(".") do
    if codes[run .. char] then
      run = run .. char
    else
      emit(codes[run])
      codes[run .. char], size, run = size, size + 1, char
    end
  end
  emit(codes[run])
  return table.concat(out)
end

local function lzw_expand(data)
  local entries, size, out, previous = {}, 256, {}, nil
  for i = 0, 255 do entries[i] = string.char(i) end
  for i = 1, #data, 2 do
    local high, low = data:byte(i, i + 1)
    local entry = entries[high * 256 + low] or previous .. previous:sub(1, 1)
    if previous then entries[size], size = previous .. entry:sub(1, 1), size + 1 end
    table.insert(out, entry)
    previous = entry
  end
  return table.concat(out)
end

local function huffman_tree(text)
  local counts, nodes = {}, {}
  for i = 1, #text do
    local char = text:sub(i, i)
    counts[char] = (counts[char] or 0) + 1
  end
  for char, count in pairs(counts) do table.insert(nodes, { char = char, weight = count, label = char }) end
  while #nodes > 1 do
    table.sort(nodes, function(a, b) return a.weight > b.weight or (a.weight == b.weight and a.label < b.label) end)
    local zero, one = table.remove(nodes), table.remove(nodes)
    table.insert(nodes, { ["0"] = zero, ["1"] = one, weight = zero.weight + one.weight, label = zero.label })
  end
  return nodes[1]
end

local function huffman_codes(node, prefix, codes)
  if node.char then
    codes[node.char] = prefix
  else
    huffman_codes(node["0"], prefix .. "0", codes)
    huffman_codes(node["1"], prefix .. "1", codes)
  end
  return codes
end

local function huffman_decode(tree, bits)
  local out, node = {}, tree
  for i = 1, #bits do
    node = node[bits:sub(i, i)]
    if node.char then out[#out + 1], node = node.char, tree end
  end
  return table.concat(out)
end

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local function base64(data)
  return (data:gsub("..?.?", function(group)
    local a, b, c = group:byte(1, 3)
    local n, digits = a * 65536 + (b or 0) * 256 + (c or 0), ""
    for shift = 18, 18 - 6 * #group, -6 do
      local digit = math.floor(n / 2 ^ shift) % 64 + 1
      digits = digits .. ALPHABET:sub(digit, digit)
    end
    return digits .. ("="):rep(3 - #group)
  end))
end

for round = 1, 40 do
  local text = make_text(6000)
  local packed, tree = lzw_compress(text), huffman_tree(text)
  local bits = text:gsub(".", huffman_codes(tree, "", {}))
  assert(lzw_expand(packed) == text and huffman_decode(tree, bits) == text)
  local armoured = base64(packed)
  if round % 10 == 0 then print(#text, #packed, math.ceil(#bits / 8), armoured:sub(-40)) end
end
