/**
 * `npm run bench:tutorial -- PROJECT [FLAG...]` times the tutorial's finished language, built in
 * PROJECT, against the same programs in the Lua example. Both launchers get the flags.
 */
const { readdirSync } = require("node:fs");
const { basename, join } = require("node:path");
const { execute, geometricMean, inTurns, pathOption, refuse, Table } = require("perigord/bench");

const PROGRAMS = join(__dirname, "programs");
const ROUNDS = 5;

const [project, ...flags] = process.argv.slice(2);
if (project === undefined) refuse("Name the project in which you have followed the tutorial.");
const launchers = {
  calc: join(pathOption(project), "bin/calc.js"),
  lua: join(__dirname, "../../examples/lua/bin/lua"),
};

const table = new Table(["Calc, ms", "Lua, ms", "Calc/Lua"]);
const ratios = [];
for (const file of readdirSync(PROGRAMS).filter((each) => each.endsWith(".calc"))) {
  const name = basename(file, ".calc");
  const runs = inTurns(Object.entries(launchers), ROUNDS, ([extension, launcher]) =>
    execute([process.execPath, launcher, ...flags, join(PROGRAMS, `${name}.${extension}`)]),
  );
  const outputs = new Set(runs.flat().map(({ stdout }) => stdout));
  if (outputs.size > 1) throw new Error(`The outputs of ${name} differ.`);
  const [calc, lua] = runs.map((each) => Math.min(...each.map((run) => run.milliseconds)));
  ratios.push(calc / lua);
  table.addRow(name, [calc, lua, calc / lua]);
}
table.addRow("geometric mean", [undefined, undefined, geometricMean(ratios)]);
