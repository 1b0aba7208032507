import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../../language";
import type { LuaTable } from "../../runtime/table";
import { dofile, getfenv, load, loadfile, loadstring, setfenv } from "./chunks";
import { assert, error, PcallNode, XpcallNode } from "./errors";
import { ipairs, pairs, select, unpack } from "./iteration";
import { collectgarbage, gcinfo } from "./memory";
import {
  GetMetatableNode,
  newproxy,
  rawequal,
  RawGetNode,
  RawSetBuiltin,
  SetMetatableNode,
} from "./tables";
import { PrintNode, tonumber, ToStringNode, type } from "./text";

export function openBase(lua: LuaLanguage): LuaTable {
  const { globals } = lua;
  const builtins = {
    assert,
    collectgarbage,
    error,
    gcinfo,
    getfenv,
    getmetatable: GetMetatableNode,
    ipairs,
    load,
    loadstring,
    newproxy,
    pairs,
    pcall: PcallNode,
    print: PrintNode,
    rawequal,
    rawget: RawGetNode,
    rawset: RawSetBuiltin,
    select,
    setfenv,
    setmetatable: SetMetatableNode,
    tonumber,
    tostring: ToStringNode,
    type,
    unpack,
    xpcall: XpcallNode,
  };
  lua.newLibrary(builtins, undefined, globals);
  if (lua.context.isGranted("io")) lua.newLibrary({ dofile, loadfile }, undefined, globals);
  globals.set("next", lua.next, NAMED_KEYS);
  globals.set("_VERSION", "Lua 5.1", NAMED_KEYS);
  return globals;
}
