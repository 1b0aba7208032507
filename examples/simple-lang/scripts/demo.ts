/** `npm start`: one small program, as it specializes, compiles and leaves compiled code again. */
import type { EngineEvent, Mode } from "perigord";
import { run } from "../test/support/run";

const PROGRAM = `function fib(n) {
  if (n < 2) { return n; }
  return fib(n - 1) + fib(n - 2);
}

function main() {
  println(fib(32));
  println(fib(2.5));
}`;

function narrate(event: EngineEvent): string | undefined {
  if (event.kind === "rewrite" && event.node.getRoot()?.name === "fib") {
    const { line, text } = event.node.getSourceSection()!;
    const name = event.node.getNodeName();
    return `line ${line}  ${text.padEnd(24)} ${name.padEnd(14)} ${event.description}`;
  }
  if (event.kind === "compilation") {
    const lines = event.javaScript.split("\n").length;
    return `\n${event.unit.name} is hot, and is compiled to ${lines} lines of JavaScript.\n`;
  }
  if (event.kind === "invalidation") {
    return `A float arrives. The code of ${event.unit.name} was for integers, and is discarded.\n`;
  }
  return undefined;
}

function time(mode: Mode): number {
  const start = performance.now();
  run("demo.sl", PROGRAM, { mode });
  return performance.now() - start;
}

const indented = (text: string): string => text.replace(/^(?=.)/gm, "    ");

console.log(`A SimpleLanguage program:\n\n${indented(PROGRAM)}\n`);
console.log("As it runs, each node of fib specializes for the values that it meets:\n");
const output = run("demo.sl", PROGRAM, {
  listener(event) {
    const story = narrate(event);
    if (story !== undefined) console.log(event.kind === "rewrite" ? indented(story) : story);
  },
});
console.log(`\nIt prints:\n\n${indented(output)}`);

const compiled = time("default");
const interpreted = time("no-compile");
console.log(`Interpreted: ${interpreted.toFixed(0).padStart(5)} ms`);
console.log(`Compiled:    ${compiled.toFixed(0).padStart(5)} ms, the compiler's own time included`);
console.log(`That is ${(interpreted / compiled).toFixed(1)} times as fast.`);
console.log("\nRun your own program with: examples/simple-lang/bin/sl --trace=compilation FILE");
