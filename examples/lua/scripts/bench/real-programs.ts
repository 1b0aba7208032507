/** Other people's programs. The drivers that give them work are in bench/real. */

export interface RealProgram {
  readonly name: string;
  /** On GitHub. Its clone has the repository's own name, and the program is started there. */
  readonly repository: string;
  readonly commit: string;
  /** What must be run once in the clone, and the file which that makes. */
  readonly build?: { readonly command: string; readonly makes: string };
  /** The clone's own script, with its arguments. By default the driver `NAME.lua` is run. */
  readonly args?: readonly string[];
  /** Other programs, whose clones this one reads. */
  readonly reads?: readonly string[];
  /** Nothing is tuned on it, so its time shows whether a gain carries over to unseen programs. */
  readonly isKeptAside?: boolean;
}

export const REAL_PROGRAMS: readonly RealProgram[] = [
  {
    name: "fennel",
    repository: "bakpakin/Fennel",
    commit: "d370f8d",
    build: { command: "make LUA=lua5.1 fennel.lua", makes: "fennel.lua" },
  },
  { name: "luacheck", repository: "lunarmodules/luacheck", commit: "6fc4af9" },
  { name: "libdeflate", repository: "SafeteeWoW/LibDeflate", commit: "afc3b78" },
  { name: "argparse", repository: "mpeterv/argparse", commit: "412e6ac" },
  {
    name: "lulpeg",
    repository: "pygy/LuLPeg",
    commit: "f07f5be",
    args: ["tests/luagrammar.lua", "lulpeg", "../LibDeflate/LibDeflate.lua"],
    reads: ["libdeflate"],
  },
  { name: "moonscript", repository: "leafo/moonscript", commit: "c3f4e51", reads: ["lulpeg"] },
  { name: "teal", repository: "teal-language/tl", commit: "28f8fd9" },
  { name: "jumper", repository: "Yonaba/Jumper", commit: "441176b" },
  { name: "diff", repository: "google/diff-match-patch", commit: "62f2e68" },
  { name: "djot", repository: "jgm/djot.lua", commit: "cbd3485", reads: ["penlight", "fennel"] },
  { name: "dkjson", repository: "LuaDist/dkjson", commit: "e72ba0c", reads: ["lulpeg"] },
  {
    name: "luaminify",
    repository: "stravant/LuaMinify",
    commit: "cce8f5b",
    reads: ["argparse", "libdeflate"],
  },
  { name: "markdown", repository: "mpeterv/markdown", commit: "8c09109", reads: ["penlight"] },
  { name: "sha", repository: "Egor-Skriptunoff/pure_lua_SHA", commit: "6adac17" },
  {
    name: "luasrcdiet",
    repository: "jirutka/luasrcdiet",
    commit: "e9ceefd",
    reads: ["libdeflate", "teal"],
    isKeptAside: true,
  },
  { name: "lustache", repository: "Olivine-Labs/lustache", commit: "bbe1915", isKeptAside: true },
  { name: "penlight", repository: "lunarmodules/Penlight", commit: "c317508", isKeptAside: true },
  {
    name: "tinyyaml",
    repository: "peposso/lua-tinyyaml",
    commit: "d280b04",
    reads: ["penlight", "luacheck", "libdeflate", "djot"],
    isKeptAside: true,
  },
  { name: "xml2lua", repository: "manoelcampos/xml2lua", commit: "b0d2b0b", isKeptAside: true },
];
