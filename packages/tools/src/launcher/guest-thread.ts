/** The entry point of the thread that runs the guest. */
import Module from "node:module";
import { Writable } from "node:stream";
import { workerData } from "node:worker_threads";
import { Output } from "../io/output";
import type { GuestThreadData } from "./launch";
import { runCommand } from "./run-command";

/** Keeps an interpreter's own `console.log` in order with the guest's output. */
function redirect(name: "stdout" | "stderr", write: (text: string) => void): void {
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      write(chunk.toString());
      done();
    },
  });
  Object.defineProperty(process, name, { value: stream });
}

// Node 22.8 and later can keep V8's bytecode for the language and the compiler between runs.
(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();

const data = workerData as GuestThreadData;
const output = new Output(data.outputMemory);
redirect("stdout", (text) => output.write(text));
redirect("stderr", (text) => output.writeError(text));
process.exitCode = runCommand(data, output);
