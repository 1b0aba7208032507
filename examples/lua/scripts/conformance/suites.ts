import { join } from "node:path";
import { HOME } from "../home";

/** A part of a file that is removed before it runs, also for lua5.1. */
export interface Cut {
  readonly file: string;
  readonly part: readonly [firstLine: number, lastLine: number] | RegExp;
  readonly reason: string;
}

export interface Case {
  readonly name: string;
  /** The script and its arguments. */
  readonly args: readonly string[];
}

export interface Suite {
  /** On GitHub. Its clone has the name after the slash. */
  readonly repository: string;
  readonly workingFolder?: string;
  /** A folder that the tests expect, and git does not keep. */
  readonly emptyFolder?: string;
  readonly luaPath?: string;
  /** Lines that are not compared, since they show a time, an address or the order of a table. */
  readonly varying?: RegExp;
  readonly cases: readonly Case[];
  readonly cuts?: readonly Cut[];
  /** Whole files that are not run, and why. */
  readonly skipped?: Readonly<Record<string, string>>;
}

function script(name: string): Case {
  return { name, args: [name] };
}

function spec(name: string): Case {
  return { name, args: [join(HOME, "conformance", "busted.lua"), name] };
}

function words(text: string): string[] {
  return text.split(/\s+/);
}

/** The line numbers are those of the branch v5-1. */
const OFFICIAL: Suite = {
  repository: "lua/tests",
  emptyFolder: "libs/P1",
  varying: / sec\.|^table: |^test done on/,
  cases:
    words(`attrib big calls closure constructs errors events files gc literals locals math nextvar
    pm sort strings vararg verybig`).map((name) => script(`${name}.lua`)),
  cuts: [
    { file: "attrib.lua", part: [184, 209], reason: "C modules" },
    { file: "big.lua", part: [1, 12], reason: "it fails under lua5.1 on a 64-bit machine" },
    { file: "big.lua", part: [376, 376], reason: "it yields, so lua5.1 fails it outside all.lua" },
    { file: "calls.lua", part: [141, 144], reason: "it crashes lua5.1" },
    { file: "calls.lua", part: [254, 254], reason: "debug.getinfo keeps no chunk name as given" },
    { file: "calls.lua", part: [262, 263], reason: "load reads all pieces before it parses" },
    { file: "errors.lua", part: [127, 127], reason: "__gc" },
    {
      file: "errors.lua",
      part: [179, 183],
      reason: "an error keeps only its 200 innermost levels",
    },
    { file: "gc.lua", part: [107, 148], reason: "the pace of the collector" },
    { file: "gc.lua", part: [222, 274], reason: "__gc" },
    { file: "gc.lua", part: [306, 329], reason: "__gc" },
  ],
  skipped: {
    "api.lua, code.lua": "they test the C API and the bytecode of PUC Lua",
    "db.lua": "hooks of the debug library",
    "main.lua": "it tests the options of PUC Lua's executable",
  },
};

const PENLIGHT: Suite = {
  repository: "lunarmodules/Penlight",
  luaPath: "lua/?.lua;lua/?/init.lua;tests/lua/?.lua",
  cases: words(`__vector class class3 class4 compat comprehension config data data2 date func lapp
    lexer list list2 map orderedmap pretty seq sip stringio tablex tablex3 template template2 types
    url utils utils2 xml`).map((name) => script(`tests/test-${name}.lua`)),
  skipped: {
    "app, class2, dir, import_into, path, strict, utils3":
      "lua5.1 fails them too, without LuaFileSystem",
  },
};

export const SUITES: readonly Suite[] = [
  OFFICIAL,
  { repository: "rxi/json.lua", workingFolder: "test", cases: [script("test.lua")] },
  { repository: "LuaDist/dkjson", varying: /^mixed table/, cases: [script("jsontest.lua")] },
  {
    repository: "pkulchenko/serpent",
    luaPath: "src/?.lua",
    cases: [script("t/test.lua")],
    cuts: [
      {
        file: "t/test.lua",
        part: /^print\("(pretty|line|full): .*/gm,
        reason: "it prints addresses",
      },
    ],
  },
  { repository: "rxi/lume", workingFolder: "test", cases: [script("test.lua")] },
  { repository: "mpeterv/markdown", cases: [script("markdown-tests.lua")] },
  {
    repository: "bluebird75/luaunit",
    varying: / seconds, /,
    cases: [script("run_unit_tests.lua")],
    cuts: [
      {
        file: "test/test_luaunit.lua",
        part: /^.*[ (/]-0 *\).*/gm,
        reason: "lua5.1 confuses the constants 0 and -0",
      },
    ],
  },
  {
    repository: "kikito/middleclass",
    cases: words("class classes default_methods instances metamethods mixins").map((name) =>
      spec(`spec/${name}_spec.lua`),
    ),
    cuts: [
      {
        file: "spec/metamethods_spec.lua",
        part: /^.*assert\.not_table.*/gm,
        reason: "in the mode baseline, the runner is compiled before any source names __mode",
      },
    ],
  },
  { repository: "Tieske/date", luaPath: "src/?.lua", cases: [spec("spec/date_spec.lua")] },
  PENLIGHT,
];
