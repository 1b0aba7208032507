-- A game without its screen, in the style of a game jam: globals, vectors and an update loop.
WIDTH, HEIGHT, CELL = 800, 600, 50

Vector = {}
Vector.__index = Vector

function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, k) return vector(a.x * k, a.y * k) end
function Vector:length() return math.sqrt(self.x ^ 2 + self.y ^ 2) end

function Vector:normalized()
  local length = self:length()
  return length > 0 and self * (1 / length) or self
end

function random_direction()
  return vector(math.random() - 0.5, math.random() - 0.5):normalized()
end

function spawn_rock(position, size)
  table.insert(rocks, { position = position, velocity = random_direction() * (90 / size), size = size })
end

function explode(position, count)
  for _ = 1, count do
    table.insert(sparks, {
      position = position, velocity = random_direction() * math.random(20, 120),
      life = 0.5 + math.random(), colour = { 1, math.random(), 0, 1 },
    })
  end
end

function load_game()
  math.randomseed(42)
  rocks, bullets, sparks, ships = {}, {}, {}, {}
  score, wave = 0, 0
  for i = 1, 4 do
    ships[i] = { position = vector(i * 160, 300), velocity = vector(0, 0), cooldown = 0, state = "hunt" }
  end
end

function move(body, dt)
  local position = body.position + body.velocity * dt
  position.x, position.y = position.x % WIDTH, position.y % HEIGHT
  body.position = position
end

function cell_of(position)
  return math.floor(position.x / CELL) + 100 * math.floor(position.y / CELL)
end

function nearest_rock(position)
  local nearest, least = nil, math.huge
  for _, rock in ipairs(rocks) do
    local gap = (rock.position - position):length()
    if gap < least then nearest, least = rock, gap end
  end
  return nearest, least
end

function update_ship(ship, dt)
  local target, gap = nearest_rock(ship.position)
  local heading = (target.position - ship.position):normalized()
  ship.state = gap < 40 and "flee" or "hunt"
  ship.velocity = (ship.velocity + heading * (ship.state == "flee" and -6 or 2)) * 0.98
  ship.cooldown = math.max(0, ship.cooldown - dt)
  if ship.cooldown == 0 then
    table.insert(bullets, { position = ship.position, velocity = heading * 300, life = 1 })
    ship.cooldown = 0.2
  end
  move(ship, dt)
end

function collide()
  local grid = {}
  for _, rock in ipairs(rocks) do
    local cell = cell_of(rock.position)
    grid[cell] = grid[cell] or {}
    table.insert(grid[cell], rock)
  end
  for _, bullet in ipairs(bullets) do
    for _, rock in ipairs(grid[cell_of(bullet.position)] or {}) do
      if not rock.dead and (rock.position - bullet.position):length() < rock.size * 8 then
        rock.dead, bullet.life = true, 0
        score = score + 100 / rock.size
        explode(rock.position, 8)
        for _ = 1, rock.size > 1 and 2 or 0 do spawn_rock(rock.position, rock.size - 1) end
        break
      end
    end
  end
end

function age(bodies, dt)
  for i = #bodies, 1, -1 do
    local body = bodies[i]
    move(body, dt)
    if body.life then body.life = body.life - dt end
    if body.colour then body.colour[4] = math.min(1, body.life) end
    if body.dead or (body.life and body.life <= 0) then table.remove(bodies, i) end
  end
end

function update(dt)
  if #rocks < 10 then
    wave = wave + 1
    for _ = 1, 30 do spawn_rock(vector(math.random(WIDTH), math.random(HEIGHT)), 3) end
  end
  for _, ship in ipairs(ships) do update_ship(ship, dt) end
  collide()
  age(rocks, dt)
  age(bullets, dt)
  age(sparks, dt)
end

function draw()
  return string.format("wave %d  score %07d  rocks %d  sparks %d", wave, score, #rocks, #sparks)
end

load_game()
for frame = 1, 8000 do
  update(1 / 60)
  local status = draw()
  if frame % 1000 == 0 then print(status) end
end
