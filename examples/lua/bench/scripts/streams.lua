-- Lazy sequences made of closures, with memoization and composition.
local Stream = {}
Stream.__index = Stream
Stream.__call = function(self) return self.pull() end

local function stream(pull)
  return setmetatable({ pull = pull }, Stream)
end

local function range(first, last)
  local current = first - 1
  return stream(function()
    current = current + 1
    if not last or current <= last then return current end
  end)
end

local function values(list)
  return range(1, #list):map(function(i) return list[i] end)
end

function Stream:map(transform)
  return stream(function()
    local value = self.pull()
    if value ~= nil then return transform(value) end
  end)
end

function Stream:filter(keep)
  return stream(function()
    for value in self.pull do
      if keep(value) then return value end
    end
  end)
end

function Stream:take_while(keep)
  return stream(function()
    local value = self.pull()
    if value ~= nil and keep(value) then return value end
  end)
end

function Stream:take(count)
  return self:take_while(function()
    count = count - 1
    return count >= 0
  end)
end

function Stream:flat_map(expand)
  local inner
  local function pull()
    local value = inner and inner()
    if value ~= nil then return value end
    local outer = self.pull()
    if outer == nil then return nil end
    inner = expand(outer)
    return pull()
  end
  return stream(pull)
end

function Stream:fold(result, combine)
  for value in self do result = combine(result, value) end
  return result
end

function Stream:all(holds)
  return self:filter(function(value) return not holds(value) end)() == nil
end

function Stream:to_list()
  return self:fold({}, function(list, value)
    list[#list + 1] = value
    return list
  end)
end

function Stream:group_by(key_of)
  return self:fold({}, function(groups, value)
    local key = key_of(value)
    groups[key] = groups[key] or {}
    table.insert(groups[key], value)
    return groups
  end)
end

local function add(a, b) return a + b end
local function compose(f, g) return function(x) return f(g(x)) end end
local function field(name) return function(record) return record[name] end end

local function memoize(compute)
  local known = {}
  return function(key)
    if known[key] == nil then known[key] = compute(key) end
    return known[key]
  end
end

local function is_prime(n)
  return range(2)
    :take_while(function(d) return d * d <= n end)
    :all(function(d) return n % d ~= 0 end)
end

print("primes", range(2):filter(is_prime):take(12000):fold(0, add))

local triples = range(1, 220):flat_map(function(c)
  return range(1, c):flat_map(function(b)
    return range(1, b)
      :filter(function(a) return a * a + b * b == c * c end)
      :map(function(a) return { a, b, c } end)
  end)
end):to_list()
print("triples", #triples, table.concat(triples[#triples], " "))

local chain
chain = memoize(function(n)
  return n == 1 and 1 or 1 + chain(n % 2 == 0 and n / 2 or 3 * n + 1)
end)
print("longest chain", range(1, 200000):map(chain):fold(0, math.max))

local regions = { "north", "south", "east", "west" }
local sales = range(1, 60000):map(function(i)
  return { region = regions[i * 7 % 4 + 1], amount = i * 37 % 1000 / 8, year = 2000 + i % 21 }
end):to_list()
for year = 2000, 2020 do
  local groups = values(sales):filter(function(sale) return sale.year >= year end):group_by(field("region"))
  local totals = values(regions):map(function(region)
    return values(groups[region]):map(compose(math.floor, field("amount"))):fold(0, add)
  end)
  print(year, table.concat(totals:to_list(), " "))
end
