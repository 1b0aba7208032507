function counter(step) local count = 0; return function() count = count + step; return count end end
function compose(f, g) return function(x) return f(g(x)) end end
function adder(n) return function(x) return x + n end end
total = 0
i = 0
while i < 3000000 do
  local next = counter(i)
  local both = compose(adder(1), adder(i))
  local j = 0
  while j < 10 do total = total + both(next()) - i * j; j = j + 1 end
  i = i + 1
end
print(total)
