/**
 * Each fixture is a small interpreter. It exports a node, `Main`, and the `CALLS` to make of it. All
 * modes must give the interpreter's results, and the snapshot beside the fixture holds the code.
 */
import { readdirSync, readFileSync } from "node:fs";
import { inspect } from "node:util";
import { FrameLayout } from "perigord";
import { expectSnapshot } from "../../../test/support/snapshot";
import { lower } from "../../dsl-processor/test/lowering/harness";
import { times, World } from "./toy/toy";

const FOLDER = `${__dirname}/fixtures`;
/** Enough for profiles and speculations to settle. */
const ROUNDS = 12;

const ROOT = `
  import { Child, type Context, type Frame, type FrameLayout, type Node, RootNode } from "perigord";
  type Body = Node & { execute(frame: Frame): unknown };
  export class Root extends RootNode {
    @Child private body: Body;
    constructor(context: Context, layout: FrameLayout, body: Body) {
      super(context, "main", layout);
      this.body = body;
    }
    execute(frame: Frame): unknown {
      return this.body.execute(frame);
    }
  }`;

const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
const sources = Object.fromEntries(
  names.map((name) => [name, readFileSync(`${FOLDER}/${name}.ts`, "utf8")]),
);
const project = lower({ ...sources, root: ROOT });
const { Root } = project.load("root");
project.register();

function run(name: string, mode: string) {
  const { Main, CALLS } = project.load(name);
  const { context, events } = new World({}, { mode, offload: "off" });
  const layout = new FrameLayout();
  times(2, () => layout.addSlot());
  const target = new Root(context, layout, new Main()).getCallTarget();
  const show = (value) => inspect(value, { maxStringLength: 30 });
  const outcome = (args) => {
    try {
      return show(target.call(args));
    } catch (error) {
      return `throws ${error.name}`;
    }
  };
  const round = () => CALLS.map((args) => `main(${args.map(show).join(", ")}): ${outcome(args)}`);
  return { events, rounds: times(ROUNDS, () => round().join("\n")) };
}

test.each(names)("%s", (name) => {
  const { rounds } = run(name, "no-compile");
  const compiled = run(name, "compile-immediately");
  expect(compiled.rounds).toEqual(rounds);
  expect(run(name, "deopt-stress").rounds).toEqual(rounds);
  expectSnapshot(`${FOLDER}/${name}.md`, {
    language: "ts",
    input: sources[name],
    events: compiled.events,
    result: rounds[0],
  });
});
