/**
 * `node peer-host.js wasmoon|fengari PACKAGES ARGS...` runs the `harness.lua` of the current folder
 * in a Lua that npm has installed in the folder PACKAGES.
 */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [peer, packages, ...args] = process.argv.slice(2);
const load = createRequire(resolve(packages, "package.json"));
const program = `arg = { ${args.map((arg) => JSON.stringify(arg))} } dofile("harness.lua")`;

async function runWasmoon(): Promise<void> {
  const factory = new (load("wasmoon").LuaFactory)();
  for (const name of readdirSync(".").filter((name) => name.endsWith(".lua"))) {
    await factory.mountFile(name, readFileSync(name));
  }
  (await factory.createEngine()).doStringSync(program);
}

async function runFengari(): Promise<void> {
  const { lauxlib, lua, lualib, to_luastring } = load("fengari");
  const state = lauxlib.luaL_newstate();
  lualib.luaL_openlibs(state);
  const hasFailed = lauxlib.luaL_dostring(state, to_luastring(program));
  if (hasFailed) throw new Error(lua.lua_tojsstring(state, -1));
}

(peer === "wasmoon" ? runWasmoon() : runFengari()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
