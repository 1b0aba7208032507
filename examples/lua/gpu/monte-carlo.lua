-- The price of an Asian call, as the mean payoff over paths of a geometric Brownian motion.
local paths, rounds = tonumber(arg[1] or 1000000), tonumber(arg[2] or 5)
local SPOT, STRIKE, RATE, YEARS, DATES = 100, 105, 0.03, 1, 52
local MODULUS = 2147483647

-- Each path has a generator of its own, that of Park and Miller. Gives its next state too.
local function normal(state)
  local first = state * 48271 % MODULUS
  local second = first * 48271 % MODULUS
  local radius = math.sqrt(-2 * math.log(first / MODULUS))
  return radius * math.cos(2 * math.pi * second / MODULUS), second
end

local function price(seeds, volatility)
  local dt = YEARS / DATES
  local drift, spread = (RATE - volatility ^ 2 / 2) * dt, volatility * math.sqrt(dt)
  local total = 0
  for path = 1, #seeds do
    local state, value, sum = seeds[path], SPOT, 0
    for _ = 1, DATES do
      local z
      z, state = normal(state)
      value = value * math.exp(drift + spread * z)
      sum = sum + value
    end
    total = total + math.max(sum / DATES - STRIKE, 0)
  end
  return math.exp(-RATE * YEARS) * total / #seeds
end

math.randomseed(1)
local seeds = {}
for path = 1, paths do seeds[path] = math.random(MODULUS - 1) end
for round = 1, rounds do
  print(string.format("%.17g", price(seeds, 0.15 + 0.01 * round)))
end
