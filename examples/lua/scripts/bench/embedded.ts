/**
 * `npm run bench:embedded -- --packages=FOLDER` times what a server does with a script: a new context
 * for each request, and one rule for many fresh objects. wasmoon, Fengari and fengari-interop are taken
 * from FOLDER. Rivals take turns in one process, and each keeps its best processor time.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createContext } from "perigord";
import { inTurns, pathOption, readOptions, Table } from "perigord/bench";
import { LuaLanguage } from "../../src";
import { HOME } from "../home";

const SCRIPT = readFileSync(join(HOME, "bench/embedded/checkout.lua"), "utf8");
const REQUEST = `return checkout {
  customer = { email = " Ann@Shop.example ", orders = 12, country = "AT" }, country = "AT", coupon = "five",
  items = { { kind = "books", price = 1250, count = 2 }, { kind = "tools", price = 99, count = 20, grams = 40 } } }`;
const CONTEXTS = 500;
const CALLS = 1e6;

interface Item {
  readonly price: number;
  readonly count: number;
  readonly kind: string;
}

interface World {
  run(text: string): unknown;
  rule(): (item: Item) => boolean;
  close(): void;
}

type Open = () => World | Promise<World>;

function openOurs(): World {
  const context = createContext(LuaLanguage);
  return {
    run: (text) => context.eval(text),
    rule: () => context.get("isLarge"),
    close: () => context.close(),
  };
}

function peersIn(folder: string): Record<string, Open> {
  const load = createRequire(join(folder, "package.json"));
  const factory = new (load("wasmoon").LuaFactory)();
  const { lauxlib, lua, lualib, to_luastring } = load("fengari");
  const interop = load("fengari-interop");
  return {
    async wasmoon() {
      const engine = await factory.createEngine();
      return {
        run: (text) => engine.doStringSync(text),
        rule: () => engine.global.get("isLarge"),
        close: () => engine.global.close(),
      };
    },
    Fengari() {
      const state = lauxlib.luaL_newstate();
      lualib.luaL_openlibs(state);
      const name = to_luastring("isLarge");
      const isLarge = (item: Item): boolean => {
        lua.lua_getglobal(state, name);
        interop.push(state, item);
        lua.lua_call(state, 1, 1);
        const result: boolean = lua.lua_toboolean(state, -1);
        lua.lua_pop(state, 1);
        return result;
      };
      return {
        run(text) {
          if (lauxlib.luaL_dostring(state, to_luastring(text)))
            throw new Error(lua.lua_tojsstring(state, -1));
          return lua.lua_gettop(state) === 0 ? undefined : lua.lua_tojsstring(state, -1);
        },
        rule: () => (
          lauxlib.luaL_requiref(state, to_luastring("js"), interop.luaopen_js, 0),
          isLarge
        ),
        close() {},
      };
    },
  };
}

function milliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function timeContexts(opens: readonly Open[], texts: readonly string[]): Promise<number[]> {
  const best = opens.map(() => Infinity);
  const results = new Set<unknown>();
  for (let round = 0; round < 8; round++) {
    for (const [index, open] of opens.entries()) {
      const start = milliseconds();
      for (let count = 0; count < CONTEXTS; count++) {
        const world = await open();
        results.add(texts.map(world.run).at(-1));
        world.close();
      }
      best[index] = Math.min(best[index], (milliseconds() - start) / CONTEXTS);
    }
  }
  if (results.size !== 1) throw new Error(`Results differ: ${[...results].join(" and ")}`);
  return best;
}

function kilobytesKept(texts: readonly string[]): number {
  const used = (): number => (gc!(), process.memoryUsage().heapUsed);
  const before = used();
  const worlds = Array.from({ length: CONTEXTS }, openOurs);
  for (const world of worlds) texts.forEach((text) => world.run(text));
  return (used() - before) / 1000 / worlds.length;
}

function timeRules(rules: readonly ((item: Item) => boolean)[]): number[] {
  const runs = inTurns(rules, 2, (rule) => {
    const start = milliseconds();
    let large = 0;
    for (let i = 0; i < CALLS; i++)
      if (rule({ price: i % 500, count: 4, kind: i % 2 ? "tools" : "toys" })) large++;
    if (large !== CALLS / 4) throw new Error(`A rule found ${large} large items.`);
    return milliseconds() - start;
  });
  return runs.map((times) => Math.min(...times));
}

async function main(): Promise<void> {
  const { packages } = readOptions({ packages: { type: "string" } });
  const rivals = {
    ours: openOurs,
    ...(packages === undefined ? {} : peersIn(pathOption(packages))),
  };
  const opens: Open[] = Object.values(rivals);
  const table = new Table([...Object.keys(rivals), "JavaScript"], 44);
  for (const [name, texts] of [
    ["loads the script", [SCRIPT]],
    ["also serves an order", [SCRIPT, REQUEST]],
  ] as const) {
    table.addRow(`A context that ${name}, in ms`, await timeContexts(opens, texts));
    table.addRow("  what it keeps, in KB", [kilobytesKept(texts)]);
  }
  const worlds = await Promise.all(opens.map((open) => open()));
  const rules = worlds.map((world) => (world.run(SCRIPT), world.rule()));
  const plain = (item: Item): boolean => item.price * item.count > 1000 && item.kind === "tools";
  table.addRow("A million calls with a fresh object, in ms", timeRules([...rules, plain]));
}

void main();
