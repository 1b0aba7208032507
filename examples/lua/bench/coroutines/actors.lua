-- 5,000 actors pass messages around, under a scheduler that resumes those that have mail.
local COUNT = 5000
local actors, ready = {}, {}

local function send(id, message)
  local actor = actors[id]
  actor.mail[#actor.mail + 1] = message
  if actor.isWaiting then
    actor.isWaiting = false
    ready[#ready + 1] = actor
  end
end

local function receive(actor)
  while #actor.mail == 0 do
    actor.isWaiting = true
    coroutine.yield()
  end
  return table.remove(actor.mail)
end

local total = 0
for id = 1, COUNT do
  local actor = { mail = {}, isWaiting = true }
  actor.thread = coroutine.create(function()
    while true do
      local hops = receive(actor)
      total = (total + id * hops) % 1000003
      if hops > 0 then send((id * 7 + hops) % COUNT + 1, hops - 1) end
    end
  end)
  actors[id] = actor
end

for id = 1, COUNT do send(id, 600 + id % 7) end
while #ready > 0 do
  local round = ready
  ready = {}
  for _, actor in ipairs(round) do assert(coroutine.resume(actor.thread)) end
end
print(total)
