-- A turn-based dungeon: caves from a cellular automaton, line of sight, and entities of components.
math.randomseed(43)

local W, H = 64, 36

local function make_cave()
  local cave = {}
  for pass = 0, 4 do
    local grown = {}
    for y = 1, H do
      grown[y] = {}
      for x = 1, W do
        local wall = x == 1 or y == 1 or x == W or y == H
        if not wall and pass == 0 then
          wall = math.random() < 0.42
        elseif not wall then
          local count = 0
          for dy = -1, 1 do
            for dx = -1, 1 do count = count + (cave[y + dy][x + dx] == "#" and 1 or 0) end
          end
          wall = count >= 5
        end
        grown[y][x] = wall and "#" or "."
      end
    end
    cave = grown
  end
  return cave
end

local function sign(n) return n > 0 and 1 or n < 0 and -1 or 0 end

local function can_see(cave, from, to)
  local x, y, dx, dy = from.x, from.y, math.abs(to.x - from.x), math.abs(to.y - from.y)
  local slack = dx - dy
  while x ~= to.x or y ~= to.y do
    if cave[y][x] == "#" then return false end
    local twice = 2 * slack
    if twice > -dy then slack, x = slack - dy, x + sign(to.x - from.x) end
    if twice < dx then slack, y = slack + dx, y + sign(to.y - from.y) end
  end
  return true
end

local function roll(dice)
  local count, sides, bonus = dice:match("(%d+)d(%d+)%+?(%d*)")
  local total = tonumber(bonus) or 0
  for _ = 1, tonumber(count) do total = total + math.random(tonumber(sides)) end
  return total
end

local species = {
  { glyph = "g", side = "horde", health = "2d6", attack = "1d4" },
  { glyph = "o", side = "horde", health = "4d8+2", attack = "2d4", regenerates = true },
  { glyph = "k", side = "guild", health = "3d8+4", attack = "1d8+1" },
  { glyph = "w", side = "guild", health = "2d6", attack = "1d3", poisons = true },
}

local function spawn(world)
  local kind, at = species[math.random(#species)], nil
  repeat at = { x = math.random(W), y = math.random(H) } until world.cave[at.y][at.x] == "."
  table.insert(world.entities, setmetatable({ at = at, hp = roll(kind.health) }, { __index = kind }))
end

local function having(world, component)
  local i = 0
  return function()
    repeat i = i + 1 until not world.entities[i] or world.entities[i][component]
    return world.entities[i]
  end
end

local systems = {
  function(world)
    for entity in having(world, "attack") do
      local foe, range = nil, 12
      for other in having(world, "hp") do
        local gap = math.max(math.abs(other.at.x - entity.at.x), math.abs(other.at.y - entity.at.y))
        if gap < range and other.side ~= entity.side and can_see(world.cave, entity.at, other.at) then
          foe, range = other, gap
        end
      end
      if foe and range <= 1 then
        foe.hp = foe.hp - roll(entity.attack)
        if entity.poisons then foe.poison = { turns = 4 } end
      elseif foe then
        entity.step = { sign(foe.at.x - entity.at.x), sign(foe.at.y - entity.at.y) }
      else
        entity.step = { math.random(-1, 1), math.random(-1, 1) }
      end
    end
  end,
  function(world)
    for entity in having(world, "step") do
      local x, y = entity.at.x + entity.step[1], entity.at.y + entity.step[2]
      if world.cave[y][x] == "." then entity.at = { x = x, y = y } end
      entity.step = nil
    end
  end,
  function(world)
    for entity in having(world, "poison") do
      entity.hp, entity.poison.turns = entity.hp - 1, entity.poison.turns - 1
      if entity.poison.turns == 0 then entity.poison = nil end
    end
    for entity in having(world, "regenerates") do entity.hp = math.min(entity.hp + 0.5, 30) end
  end,
  function(world)
    for i = #world.entities, 1, -1 do
      if world.entities[i].hp <= 0 then
        local side = table.remove(world.entities, i).side
        world.losses[side] = world.losses[side] + 1
        spawn(world)
      end
    end
  end,
}

local function render(world)
  local rows = {}
  for y, cells in ipairs(world.cave) do rows[y] = table.concat(cells) end
  for entity in having(world, "glyph") do
    local row = rows[entity.at.y]
    rows[entity.at.y] = row:sub(1, entity.at.x - 1) .. entity.glyph .. row:sub(entity.at.x + 1)
  end
  return rows
end

for level = 1, 14 do
  local world, screen = { cave = make_cave(), entities = {}, losses = { horde = 0, guild = 0 } }, nil
  for _ = 1, 40 do spawn(world) end
  for _ = 1, 200 do
    for _, system in ipairs(systems) do system(world) end
    screen = render(world)
  end
  print(level, world.losses.horde, world.losses.guild, screen[18])
end
