/**
 * A loop that stays a loop. Its body is printed once: whatever the body may change gets a variable
 * before the loop, so nothing that is found at the back edge can call for another pass.
 */
import type { Line } from "../../output/listing";
import { exitIfStale } from "../operations/exits";
import { textOf } from "../operations/expressions";
import { detachFromSlot } from "../operations/frames";
import { storeCaller } from "../operations/guest-stack";
import type { Path } from "../state/path";
import type { Printing } from "../state/printing";
import { bitsInUse, forEachLive } from "../state/temporaries";
import { isArray, NO_SLOT, type Variable } from "../state/values";

export class Loop {
  private readonly start: Line;
  private readonly registers: readonly number[];
  private readonly variables: readonly Variable[];

  /** Takes `path` from before the loop to its start. */
  constructor(
    private readonly printing: Printing,
    path: Path,
  ) {
    const { method } = path.call;
    const live = method.liveness.before(path.position);
    exitIfStale(printing, path);
    forEachLive(path, live, (value) => {
      if (isArray(value)) textOf(printing, path, value);
      else if (value.tag === "variable" && value.slot !== NO_SLOT) detachFromSlot(value);
    });
    let inUse = bitsInUse(path, live);
    this.registers = method.carriedAround(path.position);
    this.variables = this.registers.map((register) => {
      const variable = printing.temporaries.allocate(inUse, undefined);
      inUse |= variable.bit;
      const text = textOf(printing, path, path.registers[register]);
      printing.listing.statement(path, `${variable.name} = ${text};`);
      return (path.registers[register] = variable);
    });
    path.slowPath = undefined;
    path.nodesRun = 0;
    storeCaller(printing, path);
    printing.effects++;
    printing.loopDepth++;
    this.start = printing.listing.beginLoop(path);
  }

  /** `repeating` is the path that has reached the back edge, if any has. */
  close(repeating: Path | undefined): void {
    const { printing, variables } = this;
    if (repeating !== undefined) {
      exitIfStale(printing, repeating);
      const texts = this.registers.map((each) =>
        textOf(printing, repeating, repeating.registers[each]),
      );
      // One variable may be passed to another, so several go through copies.
      const declarations = texts.map((text, index) => `next${index} = ${text}`).join(", ");
      const moves = variables.map(({ name }, index) => `${name} = next${index};`).join(" ");
      if (variables.length === 1) {
        printing.listing.statement(repeating, `${variables[0].name} = ${texts[0]};`);
      } else if (variables.length > 1) {
        printing.listing.statement(repeating, `{ const ${declarations}; ${moves} }`);
      }
    }
    printing.loopDepth--;
    printing.listing.endLoop(this.start, repeating);
  }
}
