/** The `string` library. A string holds one character per byte. */
import type { LuaLanguage } from "../../language";
import type { LuaTable } from "../../runtime/table";
import {
  ByteBuiltin,
  CharBuiltin,
  dump,
  len,
  lower,
  rep,
  reverse,
  SubBuiltin,
  upper,
} from "./bytes";
import { FormatBuiltin } from "./format";
import { GsubBuiltin } from "./gsub";
import { FindBuiltin, GmatchBuiltin, MatchBuiltin } from "./search";

export function openString(lua: LuaLanguage): LuaTable {
  const library = lua.newLibrary({
    byte: ByteBuiltin,
    char: CharBuiltin,
    dump,
    find: FindBuiltin,
    format: FormatBuiltin,
    gmatch: GmatchBuiltin,
    gsub: GsubBuiltin,
    len,
    lower,
    match: MatchBuiltin,
    rep,
    reverse,
    sub: SubBuiltin,
    upper,
  });
  library.set("gfind", library.get("gmatch"));
  lua.stringMetatable.set("__index", library);
  return library;
}
