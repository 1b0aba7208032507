/** The main thread's part of the REPL: it answers each prompt of the guest's thread with a line. */
import { createInterface } from "node:readline";
import type { Worker } from "node:worker_threads";
import { LinkToGuest, type ServiceRequest } from "../io/link";

export type Typed =
  { readonly kind: "line"; readonly text: string } | { readonly kind: "cancel" | "end" };

const HISTORY_SIZE = 1000;

export function serve(request: ServiceRequest, guest: Worker): void {
  const { stdin: input, stdout: output } = process;
  const lines = createInterface({ input, output, prompt: "", historySize: HISTORY_SIZE });
  const typedAhead: Typed[] = [];
  let isAsked = false;

  const link = new LinkToGuest<Typed, string>(request, (prompt) => {
    if (typedAhead.length > 0) return link.send(typedAhead.shift()!);
    isAsked = true;
    lines.setPrompt(prompt);
    lines.prompt(true);
  });
  const answer = (typed: Typed): void => {
    if (isAsked) link.send(typed);
    else typedAhead.push(typed);
    isAsked = false;
    lines.setPrompt("");
  };
  const end = (): void => {
    output.write("\n");
    answer({ kind: "end" });
  };

  lines.on("line", (text) => answer({ kind: "line", text }));
  lines.on("close", end);
  lines.on("SIGINT", () => {
    if (isAsked) {
      lines.write(null, { ctrl: true, name: "e" });
      lines.write(null, { ctrl: true, name: "u" });
      output.write("\n");
      answer({ kind: "cancel" });
    } else if (!link.interrupt()) {
      // The guest has passed no safepoint since the last Ctrl-C.
      lines.close();
      process.kill(process.pid, "SIGINT");
    }
  });
  guest.on("exit", () => lines.off("close", end).close());
}
