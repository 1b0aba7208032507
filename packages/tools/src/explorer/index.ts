/** `--explore`. This is a bundle of its own, which the launcher loads only for that flag. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ToolHooks } from "../launcher/tool";
import { Explorer } from "./explorer";
import { renderPage, UNFINISHED_PAGE } from "./html";

export function startExplorer(file: string): ToolHooks {
  // Should the process be killed, the page of an earlier run must not pass for this one's.
  writeFileSync(file, UNFINISHED_PAGE);
  const explorer = new Explorer();
  return {
    listener: explorer.listener,
    attach: (context) => explorer.attach(context),
    ran: (program, error) => explorer.ran(program, error),
    failed: (error) => explorer.failed(error),
    finish() {
      const assets = { script: readAsset("js"), style: readAsset("css") };
      writeFileSync(file, renderPage(explorer.report(), assets));
    },
  };
}

function readAsset(extension: string): string {
  return readFileSync(join(__dirname, `explorer-page.${extension}`), "utf8");
}
