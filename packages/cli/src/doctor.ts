import { parseArgs } from "node:util";
import type { Command } from "./command";

const HELP = `Usage: perigord doctor [--kernels]

Reports on the addon, the CUDA driver and the device that offloaded loops use. Having no GPU is no
error, since loops then run on threads.

  --kernels   also run every builtin on the GPU; the status is 1 unless all give the host's results
  -h, --help  show this text`;

export const doctorCommand: Command = {
  summary: "report whether loops can run on a GPU here",
  async run(args) {
    const { values } = parseArgs({
      args,
      options: {
        kernels: { type: "boolean", default: false },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) {
      console.log(HELP);
      return 0;
    }
    const { diagnose } = await import("perigord/ptx-offload");
    const findings = diagnose({ runsKernels: values.kernels });
    for (const { subject, isWell, text } of findings) {
      console.log(`${subject.padEnd(9)}${isWell ? "ok  " : "no  "}${text}`);
    }
    const isWell = findings.every((finding) => finding.isWell);
    if (!findings.some((finding) => finding.subject === "device" && finding.isWell)) {
      console.log("\nNo GPU device can be used, so hot loops over arrays run on threads.");
    }
    return isWell || !values.kernels ? 0 : 1;
  },
};
