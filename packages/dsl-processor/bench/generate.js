#!/usr/bin/env node
/** Times the generator: on SimpleLanguage, on 1,000 node classes, and on an edit under --watch. */
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { execute, median } = require("perigord/bench");

const ROOT = path.resolve(__dirname, "../../..");
const COMMAND = path.join(ROOT, "dist/cli/main.js");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "perigord-bench-"));

/** A copy of SimpleLanguage that has never been generated. */
function copySimpleLanguage(name) {
  const project = path.join(scratch, name);
  const example = path.join(ROOT, "examples/simple-lang");
  const filter = (file) => path.basename(file) !== "generated";
  fs.cpSync(path.join(example, "src"), path.join(project, "src"), { recursive: true, filter });
  const config = {
    extends: path.join(example, "tsconfig.json"),
    compilerOptions: { rootDir: "src" },
    include: ["src"],
  };
  fs.writeFileSync(path.join(project, "tsconfig.json"), JSON.stringify(config));
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(project, "node_modules"), "junction");
  return project;
}

/** Adds binary operators of three specializations each, ten to a file. */
function addNodes(project, count) {
  const node = (index) => `
@NodeChild("left") @NodeChild("right")
export abstract class Operator${index} extends Expression {
  @Specialization({ rewriteOn: [ArithmeticException] })
  small(left: int, right: int): int { return addExact(left, right); }
  @Specialization({ guards: [(left, right) => left > right] })
  big(left: bigint, right: bigint): bigint { return left + right + ${index}n; }
  @Specialization
  text(left: string, right: string): string { return left + right; }
}`;
  const imports = `
import { addExact, ArithmeticException, type int, NodeChild, Specialization } from "perigord";
import { Expression } from "./nodes/expression";`;
  for (let first = 0; first < count; first += 10) {
    const nodes = Array.from({ length: 10 }, (_, index) => node(first + index));
    fs.writeFileSync(path.join(project, `src/operators-${first}.ts`), imports + nodes.join(""));
  }
}

function timeGenerate(project) {
  return execute([process.execPath, COMMAND, "generate", "--project", project]).milliseconds;
}

/** From saving a file to the watcher's report, for edits that change a node's generated classes. */
async function timeEdits(project, count) {
  const args = [COMMAND, "generate", "--watch", "--project", project];
  const watcher = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const lines = readline.createInterface({ input: watcher.stdout });
  const nextRun = async () => {
    while (!/nodes:/.test((await once(lines, "line"))[0]));
  };
  const file = path.join(project, "src/operators-0.ts");
  const original = fs.readFileSync(file, "utf8");
  const times = [];
  await nextRun();
  for (let edit = 0; edit < count; edit++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const start = performance.now();
    fs.writeFileSync(file, original.replace("text(", `text${edit}(`));
    await nextRun();
    times.push(performance.now() - start);
  }
  watcher.kill();
  return times;
}

function show(name, milliseconds) {
  console.log(`${name.padEnd(32)}${(milliseconds / 1000).toFixed(2)} s`);
}

async function main() {
  show(
    "SimpleLanguage",
    median([0, 1, 2].map((run) => timeGenerate(copySimpleLanguage(`sl${run}`)))),
  );
  const large = copySimpleLanguage("large");
  addNodes(large, 1000);
  show("with 1,000 more node classes", timeGenerate(large));
  const watched = copySimpleLanguage("watched");
  addNodes(watched, 10);
  const edits = await timeEdits(watched, 11);
  show("a watched edit, the first", edits[0]);
  show("a watched edit, the median", median(edits));
}

main().finally(() => fs.rmSync(scratch, { recursive: true, force: true }));
