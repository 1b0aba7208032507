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
];
