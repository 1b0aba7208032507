-- Sorts and ranks a league's players in several ways, season after season.
math.randomseed(17)

local syllables = { "an", "bel", "cor", "da", "el", "fin", "gor", "ha", "is", "jo", "ka", "lu" }
local countries = { "BR", "DE", "FR", "IN", "JP", "KE", "NZ", "US" }

local function new_player(id)
  local name = ""
  for _ = 1, math.random(2, 4) do name = name .. syllables[math.random(#syllables)] end
  return {
    id = id, name = name:sub(1, 1):upper() .. name:sub(2), country = countries[math.random(#countries)],
    rating = 1500, wins = 0, times = {},
  }
end

local function copy(list)
  local result = {}
  for i, item in ipairs(list) do result[i] = item end
  return result
end

local function shuffle(list)
  for i = #list, 2, -1 do
    local j = math.random(i)
    list[i], list[j] = list[j], list[i]
  end
end

local function order_by(...)
  local fields = { ... }
  return function(a, b)
    for _, field in ipairs(fields) do
      if a[field] ~= b[field] then return a[field] < b[field] end
    end
    return false
  end
end

local function merge_sort(list, before)
  if #list <= 1 then return list end
  local left, right, middle = {}, {}, math.floor(#list / 2)
  for i, item in ipairs(list) do table.insert(i <= middle and left or right, item) end
  left, right = merge_sort(left, before), merge_sort(right, before)
  local merged, i, j = {}, 1, 1
  while i <= #left or j <= #right do
    if j > #right or (i <= #left and not before(right[j], left[i])) then
      merged[#merged + 1], i = left[i], i + 1
    else
      merged[#merged + 1], j = right[j], j + 1
    end
  end
  return merged
end

local function insert_sorted(list, value)
  local low, high = 1, #list + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if list[middle] < value then low = middle + 1 else high = middle end
  end
  table.insert(list, low, value)
end

local function play(a, b)
  if math.random() * (a.rating + b.rating) > a.rating then a, b = b, a end
  local stake = math.floor(32 * b.rating / (a.rating + b.rating) + 0.5)
  a.rating, b.rating, a.wins = a.rating + stake, b.rating - stake, a.wins + 1
  insert_sorted(a.times, math.random(6000) / 10)
end

local players = {}
for id = 1, 6000 do players[id] = new_player(id) end

for season = 1, 20 do
  for _ = 1, 3 do
    shuffle(players)
    for i = 1, #players, 2 do play(players[i], players[i + 1]) end
  end

  local ranking = copy(players)
  table.sort(ranking, function(a, b) return a.rating > b.rating end)
  local directory = copy(players)
  table.sort(directory, order_by("country", "name", "id"))
  local by_wins = merge_sort(directory, function(a, b) return a.wins > b.wins end)

  local names, times = {}, {}
  for _, player in ipairs(players) do
    names[#names + 1] = player.name
    times[#times + 1] = player.times[1]
  end
  table.sort(names)
  table.sort(times)

  print(("%2d  %-12s %d  %-12s %d  %-12s %.1f"):format(season, ranking[1].name, ranking[1].rating,
    by_wins[1].name, by_wins[1].wins, names[season * 300], times[math.ceil(#times / 2)]))
end
