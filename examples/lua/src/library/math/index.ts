import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../../language";
import type { LuaTable } from "../../runtime/table";
import { MATH_FUNCTIONS } from "./functions";
import { random, RandomGenerator, randomseed } from "./random";

export function openMath(lua: LuaLanguage): LuaTable {
  const math = lua.newLibrary(MATH_FUNCTIONS);
  lua.newLibrary({ random, randomseed }, new RandomGenerator(), math);
  math.set("mod", math.get("fmod"), NAMED_KEYS);
  math.set("pi", Math.PI, NAMED_KEYS);
  math.set("huge", Infinity, NAMED_KEYS);
  return math;
}
