import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../language";
import type { LuaTable } from "../runtime/table";
import { openBase } from "./base";
import { openBit } from "./bit";
import { openCoroutine } from "./coroutine";
import { openDebug } from "./debug";
import { openIo } from "./io";
import { openMath } from "./math";
import { openOs } from "./os";
import { openPackage } from "./package";
import { openString } from "./string";
import { openTable } from "./table";

/** Each becomes a global, and a module that is already loaded. */
const LIBRARIES: Readonly<Record<string, (lua: LuaLanguage) => LuaTable>> = {
  _G: openBase,
  coroutine: openCoroutine,
  string: openString,
  table: openTable,
  math: openMath,
  bit: openBit,
  debug: openDebug,
  io: openIo,
  os: openOs,
  package: openPackage,
};

/** The libraries that reach outside the context, and what the host must have granted for each. */
const CAPABILITIES: Readonly<Record<string, string>> = { io: "io", os: "os", package: "require" };

function isAllowed({ context }: LuaLanguage, library: string): boolean {
  if (library === "package" && context.modules !== undefined) return true;
  return !(library in CAPABILITIES) || context.isGranted(CAPABILITIES[library]);
}

export function openLibraries(lua: LuaLanguage): void {
  for (const [name, open] of Object.entries(LIBRARIES)) {
    if (!isAllowed(lua, name)) continue;
    const library = open(lua);
    lua.globals.set(name, library, NAMED_KEYS);
    lua.loaded.set(name, library, NAMED_KEYS);
  }
  if (lua.context.commandLine === undefined) return;
  const { launcher, path, args } = lua.context.commandLine;
  const arg = lua.newList(args);
  [...launcher, path].forEach((word, index) => arg.set(index - launcher.length, word));
  lua.globals.set("arg", arg, NAMED_KEYS);
}
