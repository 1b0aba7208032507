import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../../language";
import type { LuaTable } from "../../runtime/table";
import * as functions from "./functions";
import * as methods from "./methods";
import { OpenFiles } from "./open-files";

export function openIo(lua: LuaLanguage): LuaTable {
  const metatable = lua.newTable();
  const files = (lua.files = new OpenFiles(lua.context.io, metatable));
  lua.newLibrary(methods, files, metatable);
  metatable.set("__index", metatable, NAMED_KEYS);

  const io = lua.newLibrary(functions, files);
  for (const name of ["stdin", "stdout", "stderr"] as const) io.set(name, files[name], NAMED_KEYS);
  return io;
}
