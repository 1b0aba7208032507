/** The `os` library. None of it is worth inlining. */
import { ProgramExit } from "perigord";
import type { LuaLanguage } from "../../language";
import type { BuiltinNode } from "../../nodes/builtin";
import { parseNumber } from "../../runtime/numbers";
import type { LuaTable } from "../../runtime/table";
import { type Arguments, isTruthy, type Result } from "../../runtime/values";
import { runCommand } from "../commands";
import { attempt, createTemporaryFile, environmentVariable, fs, hostPath } from "../system";
import { Moment, secondsAt } from "./dates";

export function openOs(lua: LuaLanguage): LuaTable {
  return lua.newLibrary({
    clock,
    time,
    date,
    difftime,
    getenv,
    remove,
    rename,
    tmpname,
    execute,
    setlocale,
    exit,
  });
}

function clock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function now(): number {
  return Math.floor(Date.now() / 1000);
}

function time(node: BuiltinNode, args: Arguments): Result {
  if (args[1] === undefined) return now();
  const table = node.table(args, 1);
  const field = (name: string, fallback?: number): number => {
    const value = table.get(name);
    const number = typeof value === "string" ? parseNumber(value) : value;
    if (typeof number === "number") return Math.trunc(number);
    return fallback ?? node.fail(`field '${name}' missing in date table`);
  };
  const isdst = table.get("isdst");
  const seconds = secondsAt(
    {
      sec: field("sec", 0),
      min: field("min", 0),
      hour: field("hour", 12),
      day: field("day"),
      month: field("month"),
      year: field("year"),
    },
    isdst === undefined ? undefined : isTruthy(isdst),
  );
  return Number.isNaN(seconds) ? undefined : seconds;
}

function date(node: BuiltinNode, args: Arguments): Result {
  const format = node.optionalString(args, 1, "%c");
  const instant = new Date(Math.trunc(node.optionalNumber(args, 2, now())) * 1000);
  if (Number.isNaN(instant.getTime())) return undefined;
  const isUtc = format.startsWith("!");
  const [moment, pattern] = [new Moment(instant, isUtc), isUtc ? format.slice(1) : format];
  if (pattern !== "*t") return moment.format(pattern);
  const table = node.lua.newTable();
  for (const [name, value] of Object.entries(moment.fields)) table.set(name, value);
  return table;
}

function difftime(node: BuiltinNode, args: Arguments): number {
  return Math.trunc(node.number(args, 1)) - Math.trunc(node.optionalNumber(args, 2, 0));
}

function getenv(node: BuiltinNode, args: Arguments): Result {
  return environmentVariable(node.string(args, 1));
}

function remove(node: BuiltinNode, args: Arguments): Result {
  const name = node.string(args, 1);
  return attempt(() => {
    const path = hostPath(name);
    if (fs().lstatSync(path).isDirectory()) fs().rmdirSync(path);
    else fs().unlinkSync(path);
    return true;
  }, name);
}

function rename(node: BuiltinNode, args: Arguments): Result {
  const [from, to] = [node.string(args, 1), node.string(args, 2)];
  return attempt(() => {
    fs().renameSync(hostPath(from), hostPath(to));
    node.lua.files?.descriptors.noteRenaming(to);
    return true;
  }, from);
}

function tmpname(node: BuiltinNode): Result {
  const name = attempt(createTemporaryFile);
  return typeof name === "string" ? name : node.fail("unable to generate a unique filename");
}

function execute(node: BuiltinNode, args: Arguments): number {
  const hasShell = 1;
  if (args[1] === undefined) return hasShell;
  node.lua.files?.flushAll();
  node.lua.context.io.flush();
  return runCommand(node.lua.context, node.string(args, 1)).status;
}

/** There is only the "C" locale. */
function setlocale(node: BuiltinNode, args: Arguments): Result {
  const category = node.optionalString(args, 2, "all");
  if (!/^(all|collate|ctype|monetary|numeric|time)$/.test(category)) {
    node.badArgument(2, `invalid option '${category}'`);
  }
  return ["", "C", "POSIX"].includes(node.optionalString(args, 1, "")) ? "C" : undefined;
}

function exit(node: BuiltinNode, args: Arguments): never {
  throw new ProgramExit(node.optionalInteger(args, 1, 0));
}
