import "./generated";

export { LuaLanguage } from "./language";
