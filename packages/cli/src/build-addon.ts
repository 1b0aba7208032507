import { parseArgs } from "node:util";
import type { Command } from "./command";

const HELP = `Usage: perigord build-addon

Compiles the addon through which loops reach a GPU. Installing Perigord does that too, unless the
package manager blocks install scripts. It needs Linux and a C++ compiler: c++, or what CXX names.

  -h, --help  show this text`;

export const buildAddonCommand: Command = {
  summary: "compile the GPU addon, if installation did not",
  async run(args) {
    const { values } = parseArgs({ args, options: { help: { type: "boolean", short: "h" } } });
    if (values.help) {
      console.log(HELP);
      return 0;
    }
    const { buildAddon } = await import("perigord/ptx-offload");
    try {
      buildAddon();
    } catch (error) {
      console.error(`perigord build-addon: ${(error as Error).message}`);
      return 1;
    }
    console.log('Built the addon. "perigord doctor" tells whether it finds a GPU.');
    return 0;
  },
};
