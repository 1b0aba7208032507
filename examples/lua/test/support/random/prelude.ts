/**
 * What every random program starts with. `note` folds values into a hash, leaving out what Lua does
 * not define: addresses, the sign of a NaN and the order of `pairs`.
 */
export const PRELUDE = `\
local hash, tick = 0, 0
local function whole(x) return type(x) == "number" and x > -1e9 and x < 1e9 and math.floor(x) + 0 or 0 end
local function digest(v)
  local kind = type(v)
  if kind == "number" then return v ~= v and 1 or v > 1e300 and 2 or v < -1e300 and 3 or math.floor(v * 64 % 9973) end
  if kind == "string" then return #v * 7 + (v:byte(1) or 0) + (v:byte(-2) or 0) * 3 end
  return v and #kind or v == nil and 11 or 13
end
local function note(...)
  for n = 1, select("#", ...) do hash = (hash * 31 + digest((select(n, ...)))) % 1000003 end
end
local function contents(t)
  local sum = 0
  for k, v in pairs(t) do sum = sum + digest(k) * digest(v) end
  return sum
end
local function pass(...) return ... end
local function pause(...) pcall(coroutine.yield) return ... end -- lua5.1 refuses, and goes on.
local function threaded(body)
  local thread = coroutine.create(body)
  while true do
    local ok, problem = coroutine.resume(thread)
    if coroutine.status(thread) == "dead" then return ok, problem end
  end
end
local function report(ok, problem)
  print(hash, ok, type(problem) == "string" and problem or digest(problem))
  tick = 0
end
local Base = { x = 1, y = 2.5, z = 3 }
local Derived = setmetatable({ y = 7 }, { __index = Base })
local function plain(v) return type(v) == "table" and v.x or v end
function Base:get(k) return plain(self.x) end
function Base:both(...) return self.y, ... end
function Derived:both(k) return self:get(k) end
local function class(index, newindex)
  return {
    __index = index, __newindex = newindex, __unm = plain,
    __add = function(a, b) return plain(a) end, __sub = function(a, b) return plain(b) end,
    __mul = function(a, b) return 6 end, __div = function(a, b) return 0.5 end,
    __mod = function(a, b) return 2 end, __concat = function(a, b) return "joined" end,
    __call = function(self, ...) return select("#", ...), ... end,
    __eq = Base.get, __lt = Base.both, __le = Derived.both,
  }
end
local classes = {
  class(Base), class(Derived), class(function(_, k) return Derived[k] end),
  class(Base, function(t, k, v) note(k) rawset(t, k, v) end), class(Base, Derived),
}
local n0, s0, l0, b0, o0 = 1, "a", { 1, 2, 3 }, {}, setmetatable({}, classes[1])
g0, g1 = 2, 0.5
`;

/** What a variable mostly holds. A list has no holes, so its length is defined; a bag has some. */
export type Kind = "number" | "string" | "list" | "bag" | "object" | "any" | "function";

export interface Variable {
  readonly name: string;
  readonly kind: Kind;
  /** For a loop's counter, which nothing assigns. */
  readonly isFixed?: boolean;
  /** For a function: about how many statements a call runs. */
  readonly cost?: number;
}

export const PRELUDE_VARIABLES: readonly Variable[] = [
  { name: "pass", kind: "function", cost: 1, isFixed: true },
  { name: "pause", kind: "function", cost: 1, isFixed: true },
  { name: "tick", kind: "number", isFixed: true },
  { name: "g0", kind: "number" },
  { name: "g1", kind: "number" },
  { name: "n0", kind: "number" },
  { name: "s0", kind: "string" },
  { name: "l0", kind: "list" },
  { name: "b0", kind: "bag" },
  { name: "o0", kind: "object" },
];
