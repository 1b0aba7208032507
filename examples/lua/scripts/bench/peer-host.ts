/**
 * `node peer-host.js wasmoon|fengari PACKAGES FILE ARGS...` runs a Lua file in a Lua that npm has
 * installed in the folder PACKAGES.
 */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [peer, packages, file, ...args] = process.argv.slice(2);
const load = createRequire(resolve(packages, "package.json"));
const quote = (text: string): string => JSON.stringify(text);
const program = `arg = { [0] = ${quote(file)}, ${args.map(quote)} } dofile(arg[0])`;

/** wasmoon has a file system of its own, in memory. A file is copied there when it is first opened. */
async function runWasmoon(): Promise<void> {
  const factory = new (load("wasmoon").LuaFactory)();
  const wasm = await factory.getLuaModule();
  const { FS } = wasm.module;
  const { open, write } = FS;
  const seen = new Set<string>();
  FS.open = (path: string, ...rest: unknown[]) => {
    const absolute = resolve(path);
    const isNew = !seen.has(absolute);
    seen.add(absolute);
    if (isNew && existsSync(absolute))
      factory.mountFileSync(wasm, absolute, readFileSync(absolute));
    return open(path, ...rest);
  };
  // Its own standard output takes a byte at a time, and only whole lines of UTF-8.
  FS.write = (
    stream: unknown,
    heap: Int8Array,
    start: number,
    length: number,
    ...rest: unknown[]
  ) => {
    if (stream !== FS.streams[1]) return write(stream, heap, start, length, ...rest);
    process.stdout.write(Buffer.from(heap.subarray(start, start + length)));
    return length;
  };
  // Mounting a file is what makes its folders.
  factory.mountFileSync(wasm, resolve(".mounted"), "");
  FS.chdir(process.cwd());
  (await factory.createEngine()).doStringSync(`${program} io.stdout:flush()`);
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
