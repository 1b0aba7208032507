import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../../language";
import type { LuaTable } from "../../runtime/table";
import { IO_FUNCTIONS } from "./functions";
import { FILE_METHODS } from "./methods";
import { OpenFiles } from "./open-files";

export function openIo(lua: LuaLanguage): LuaTable {
  const metatable = lua.newTable();
  const files = (lua.files = new OpenFiles(lua.context, metatable));
  lua.newLibrary(FILE_METHODS, files, metatable);
  metatable.set("__index", metatable, NAMED_KEYS);

  const io = lua.newLibrary(IO_FUNCTIONS, files);
  for (const name of ["stdin", "stdout", "stderr"] as const) io.set(name, files[name], NAMED_KEYS);
  return io;
}
