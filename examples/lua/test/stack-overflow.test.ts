/** A stack overflow may stop an update at any of its calls. What the guest has must stay whole. */
import { createContext, GuestError } from "perigord";
import { LuaLanguage } from "../src";

/** Attempts are about 100 bytes of stack apart. These reach past all that `reserveStack` asks for. */
const ATTEMPTS = 900;

/** Runs each action with a little more room than the last, starting with none. Gives the errors. */
function sweep(actions) {
  const outcomes = [];
  (function dive() {
    try {
      dive();
    } catch {
      // This is the bottom.
    }
    if (outcomes.length === actions.length) return;
    try {
      actions[outcomes.length]();
      outcomes[outcomes.length] = undefined;
    } catch (error) {
      outcomes[outcomes.length] = error;
    }
  })();
  return outcomes.filter((outcome) => outcome !== undefined);
}

const DESCRIBE = `function describe(t)
  local lines = {}
  for key, value in pairs(t) do lines[#lines + 1] = key .. "=" .. value .. "=" .. tostring(t[key]) end
  table.sort(lines)
  return table.concat(lines, " ")
end`;

// prettier-ignore
const UPDATES = {
  "indices leave the dictionary": ["for i = 50, 40, -1 do t[i] = i end for i = 1, 38 do t[i] = i end", "t[39] = 0.5"],
  "values become numbers": ["t[100] = 1 for i = 1, 63 do t[i] = i / 2 end", "t[64] = 1"],
  "numbers grow": ["t[200] = 1 for i = 1, 127 do t[i] = i / 2 end", "t[128] = 1"],
  "numbers become values": ["t[200] = 'x' for i = 1, 127 do t[i] = i / 2 end", "t[128] = 1"],
  "elements go to the dictionary": ["for i = 1, 127 do t[i] = i end for i = 1, 124 do t[i] = nil end next(t)", "t[128] = 1"],
  "the dictionary is rebuilt": ["for i = 1, 15 do t[-i] = i end for i = 1, 9 do t[-i] = nil end", "t[-20] = 1"],
  "fields go to the dictionary": ["for i = 1, 14 do t['k' .. i] = i end", "rawset(t, 'last', 1)"],
  "table.insert": ["t = { 1, 2, 3, 4 }", "table.insert(t, 2, 9)"],
  "table.insert among numbers": ["for i = 1, 127 do t[i] = i / 2 end", "table.insert(t, 2, 9)"],
  "table.remove": ["t = { 1, 2, 3, 4 }", "table.remove(t, 2)"],
  "table.sort among numbers": ["for i = 1, 70 do t[i] = -i / 2 end", "table.sort(t)"],
};

function expectOnlyOverflows(errors) {
  expect(errors.length).toBeGreaterThan(0);
  expect(errors.length).toBeLessThan(ATTEMPTS);
  for (const error of errors) {
    // With no room at all, the overflow comes before the guest has been entered, or in reporting it.
    expect(error.message).toMatch(
      error instanceof GuestError ? /Stack overflow/ : /^Maximum call stack/,
    );
  }
}

test.each(Object.entries(UPDATES))("%s wholly or not at all", (_, [setUp, update]) => {
  const lua = createContext(LuaLanguage);
  lua.eval(DESCRIBE);
  const prepare = lua.eval<() => (() => unknown)[]>(`return function()
    local t = {} ${setUp}
    return function() ${update} end, function() return describe(t) end
  end`);
  const [run, describe] = prepare();
  const allowed = [describe(), (run(), describe())];
  const cases = Array.from({ length: ATTEMPTS }, () => prepare());
  expectOnlyOverflows(sweep(cases.map(([run]) => run)));
  expect(new Set(cases.map(([, describe]) => describe()))).toEqual(new Set(allowed));
});

test("code that first ran into an overflow runs well afterwards", () => {
  const lua = createContext(LuaLanguage);
  const text = `return function()
    local object = setmetatable({ size = "2" }, { __index = { twice = function(x) return x.size * 2 end } })
    return ("%d %s"):format(object:twice(), ("a sentence"):rep(200):match("s(%a+)e"))
  end`;
  lua.eval<() => string>(text)();
  const functions = Array.from({ length: ATTEMPTS }, () => lua.eval<() => string>(text));
  expectOnlyOverflows(sweep(functions));
  expect(new Set(functions.map((each) => each()))).toEqual(new Set(["4 entenc"]));
});
