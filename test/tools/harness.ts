/** Runs a language's built executable, as a user or an editor does. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { useFolder } from "../support/folder";

const PATIENCE_MS = 60_000;

export const folder = useFolder()();
const clients: Editor[] = [];
afterEach(() => clients.splice(0).forEach(({ adapter }) => adapter.kill()));

export function write(name: string, text: string): string {
  fs.writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export const read = (name: string) => fs.readFileSync(join(folder, name), "utf8");

export function run(executable: string, args: string[], input = "") {
  const options = { cwd: folder, input, encoding: "utf8", timeout: PATIENCE_MS } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [executable, ...args], options);
  return { stdout, stderr, status };
}

/** The protocol's own test client, on an adapter that is started with flags. */
export class Editor extends DebugClient {
  readonly adapter;
  readonly printed = { stdout: "", stderr: "", console: "" };
  /** The adapter's own standard error. */
  trace = "";

  constructor(executable: string, flags: string[] = ["--dap"]) {
    super(process.execPath, executable, "perigord");
    this.defaultTimeout = PATIENCE_MS;
    this.adapter = spawn(process.execPath, [executable, ...flags]);
    this.adapter.stderr.on("data", (data) => (this.trace += data));
    this.connect(this.adapter.stdout, this.adapter.stdin);
    this.on("output", ({ body }) => (this.printed[body.category] += body.output));
    clients.push(this);
  }

  /** Launches a program, which starts at the `configurationDone` request. */
  async open(configuration: object) {
    await Promise.all([this.waitForEvent("initialized"), this.launch(configuration)]);
    return this;
  }

  async breakAt(path: string, ...breakpoints: { line: number; condition?: string }[]) {
    return (await this.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
  }

  /** Sends a request, and describes the next stop as `reason function:line function:line`. */
  async stopAfter(command: string) {
    const [{ body }] = await Promise.all([
      once(this, "stopped").then(([event]) => event),
      this.send(command, { threadId: 1 }),
    ]);
    const frames = (await this.frames()).map(({ name, line }) => `${name}:${line}`);
    return [body.reason, ...frames].join(" ");
  }

  /** Sends a request, and gives the status of the program. */
  async exitAfter(command: string) {
    const events = [once(this, "exited"), once(this, "terminated")];
    const [[{ body }]] = await Promise.all([...events, this.send(command, { threadId: 1 })]);
    return body.exitCode;
  }

  async frames() {
    return (await this.stackTraceRequest({ threadId: 1 })).body.stackFrames;
  }

  async scope(name: string, level = 0) {
    const { body } = await this.scopesRequest({ frameId: (await this.frames())[level].id });
    return body.scopes.find((scope) => scope.name === name).variablesReference;
  }

  async list(variablesReference: number) {
    return (await this.variablesRequest({ variablesReference })).body.variables;
  }

  async valuesIn(reference: number) {
    return Object.fromEntries((await this.list(reference)).map(({ name, value }) => [name, value]));
  }

  async locals(level = 0) {
    return this.valuesIn(await this.scope("Locals", level));
  }

  async evaluate(expression: string, level = 0) {
    const frameId = (await this.frames())[level].id;
    return (await this.evaluateRequest({ expression, frameId })).body;
  }

  async traceShows(text: string) {
    while (!this.trace.includes(text)) await once(this.adapter.stderr, "data");
  }
}
