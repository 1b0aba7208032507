-- A lexer, a precedence-climbing parser and a tree-walking evaluator for a small language.
local keywords = { let = true, fn = true, ["if"] = true, ["else"] = true, ["while"] = true }

local function tokenize(source)
  local tokens, pos, line = {}, 1, 1
  local function add(kind, text)
    tokens[#tokens + 1] = { kind = kind, text = text, line = line }
    pos = pos + #text
  end
  while pos <= #source do
    local char = source:sub(pos, pos)
    if char == "\n" then
      line, pos = line + 1, pos + 1
    elseif char:match("%s") then
      pos = pos + 1
    elseif char == "#" then
      pos = source:find("\n", pos, true) or #source + 1
    elseif char:match("%d") then
      add("number", source:match("^%d+%.?%d*", pos))
    elseif char:match("[%a_]") then
      local word = source:match("^[%w_]+", pos)
      add(keywords[word] and word or "name", word)
    else
      local symbol = source:match("^[=!<>]=", pos) or char
      add(symbol, symbol)
    end
  end
  add("end", "")
  return tokens
end

local Parser = {}
Parser.__index = Parser

local precedence = {
  ["=="] = 1, ["!="] = 1, ["<"] = 2, [">"] = 2, ["<="] = 2,
  ["+"] = 3, ["-"] = 3, ["*"] = 4, ["/"] = 4, ["%"] = 4,
}

function Parser.new(source)
  return setmetatable({ tokens = tokenize(source), at = 1 }, Parser)
end

function Parser:peek(ahead)
  return self.tokens[self.at + (ahead or 0)]
end

function Parser:accept(kind)
  local token = self:peek()
  if token.kind ~= kind then return nil end
  self.at = self.at + 1
  return token
end

function Parser:expect(kind)
  return self:accept(kind) or error(("line %d: expected %s"):format(self:peek().line, kind))
end

function Parser:list(item)
  local items = {}
  while not self:accept(")") do
    if #items > 0 then self:expect(",") end
    table.insert(items, item(self))
  end
  return items
end

function Parser:name()
  return self:expect("name").text
end

function Parser:primary()
  local number = self:accept("number")
  if number then return { type = "number", value = tonumber(number.text) } end
  if self:accept("(") then
    local inner = self:expression()
    self:expect(")")
    return inner
  elseif self:accept("fn") then
    self:expect("(")
    return { type = "lambda", params = self:list(self.name), body = self:block() }
  elseif self:accept("if") then
    local node = { type = "branch", test = self:expression(), yes = self:block() }
    if self:accept("else") then node.no = self:block() end
    return node
  end
  return { type = "variable", name = self:name() }
end

function Parser:expression(minimum)
  local left = self:primary()
  while self:accept("(") do
    left = { type = "call", callee = left, args = self:list(self.expression) }
  end
  while (precedence[self:peek().kind] or 0) > (minimum or 0) do
    local op = self:expect(self:peek().kind).kind
    left = { type = "binary", op = op, left = left, right = self:expression(precedence[op]) }
  end
  return left
end

function Parser:statement()
  if self:accept("while") then
    return { type = "loop", test = self:expression(), body = self:block() }
  end
  local declares = self:accept("let")
  if self:peek(1).kind ~= "=" then return self:expression() end
  local name = self:name()
  self:expect("=")
  return { type = declares and "declare" or "assign", name = name, value = self:expression() }
end

function Parser:block()
  local node = { type = "block" }
  self:expect("{")
  while not self:accept("}") do
    node[#node + 1] = self:statement()
    self:accept(";")
  end
  return node
end

local operators = {
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return a / b end,
  ["%"] = function(a, b) return a % b end,
  ["<"] = function(a, b) return a < b end,
  [">"] = function(a, b) return a > b end,
  ["<="] = function(a, b) return a <= b end,
  ["=="] = function(a, b) return a == b end,
  ["!="] = function(a, b) return a ~= b end,
}

local rules = {}

local function evaluate(node, scope)
  return rules[node.type](node, scope)
end

local function owner(scope, name)
  while scope.vars[name] == nil do
    scope = scope.parent or error("unknown variable " .. name)
  end
  return scope.vars
end

function rules.number(node) return node.value end
function rules.variable(node, scope) return owner(scope, node.name)[node.name] end
function rules.lambda(node, scope) return { node = node, scope = scope } end
function rules.declare(node, scope) scope.vars[node.name] = evaluate(node.value, scope) end

function rules.assign(node, scope)
  owner(scope, node.name)[node.name] = evaluate(node.value, scope)
end

function rules.binary(node, scope)
  return operators[node.op](evaluate(node.left, scope), evaluate(node.right, scope))
end

function rules.branch(node, scope)
  if evaluate(node.test, scope) then return evaluate(node.yes, scope) end
  return node.no and evaluate(node.no, scope)
end

function rules.loop(node, scope)
  while evaluate(node.test, scope) do evaluate(node.body, scope) end
end

function rules.block(node, scope)
  local result
  for _, statement in ipairs(node) do result = evaluate(statement, scope) end
  return result
end

function rules.call(node, scope)
  local callee = evaluate(node.callee, scope)
  local inner = { vars = {}, parent = callee.scope }
  for i, name in ipairs(callee.node.params) do inner.vars[name] = evaluate(node.args[i], scope) end
  return evaluate(callee.node.body, inner)
end

local program = [[{
  # Some arithmetic, with closures and loops.
  let fib = fn(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } };
  let gcd = fn(a, b) { while b != 0 { let t = b; b = a % b; a = t }; a };
  let adder = fn(step) { fn(x) { x + step } };
  let collatz = fn(n) {
    let steps = 0;
    while n > 1 { n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 }; steps = steps + 1 };
    steps
  };
  let total = 0; let i = 1;
  while i <= 3 { total = adder(gcd(SEED * 6, i * 84))(total) + collatz(i + SEED % 7); i = i + 1 };
  total + fib(SEED % 8) * 0.5
}]]

local sum = 0
for seed = 1, 4000 do
  local tree = Parser.new((program:gsub("SEED", seed))):block()
  sum = sum + evaluate(tree, { vars = {} })
  if seed % 1000 == 0 then print(seed, sum) end
end
