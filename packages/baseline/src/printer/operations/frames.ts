/** The unit's frame. Its slots are the variables `s0`, `s1` and so on, unless it is real. */
import type { Path } from "../state/path";
import type { Printing } from "../state/printing";
import { forEachLive } from "../state/temporaries";
import { NO_SLOT, type Value, type Variable } from "../state/values";
import { newResult, printPure, textOf } from "./expressions";
import { printStore } from "./residual";

export function slotName(slot: number): string {
  return `s${slot}`;
}

/** The number of a slot that can be a variable. */
function variableSlot({ plan, unit }: Printing, slot: Value): number | undefined {
  if (plan.hasRealFrame || slot.tag !== "constant" || typeof slot.value !== "number") return;
  const isSlot = slot.value >>> 0 === slot.value && slot.value < unit.root.layout.size;
  return isSlot ? slot.value : undefined;
}

function textOfElement(printing: Printing, path: Path, slot: Value): string {
  textOf(printing, path, printing.frame); // This makes the frame real.
  return `slots[${textOf(printing, path, slot)}]`;
}

export function readSlot(printing: Printing, path: Path, given: Value): Value {
  const slot = variableSlot(printing, given);
  if (slot === undefined) return printPure(printing, path, textOfElement(printing, path, given));
  printing.slots.add(slot);
  const value = newResult(printing, path, undefined);
  value.name = slotName(slot);
  value.slot = slot;
  value.copy = printing.listing.statement(path, "");
  return value;
}

export function writeSlot(printing: Printing, path: Path, given: Value, value: Value): void {
  const slot = variableSlot(printing, given);
  const text = textOf(printing, path, value);
  if (slot === undefined) {
    return printStore(printing, path, `${textOfElement(printing, path, given)} = ${text};`);
  }
  printing.slots.add(slot);
  forEachLive(path, path.call.method.liveness.across(path.position), (live) => {
    if (live.tag === "variable" && live.slot === slot) detachFromSlot(live);
  });
  printStore(printing, path, `${slotName(slot)} = ${text};`);
}

/** Gives a value that was read from a slot a copy of its own, where it was read. */
export function detachFromSlot(value: Variable): void {
  value.copy!.text = `${value.temporary} = ${value.name};`;
  value.name = value.temporary;
  value.slot = NO_SLOT;
}
