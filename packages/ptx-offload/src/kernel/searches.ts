/**
 * Finds the companions of a minimum or maximum, such as its place. Whenever a thread takes a value,
 * it overwrites its own record:
 *
 *     [the iteration's number, the value, the companions...]
 *
 * A thread runs its iterations in order, so its record is the guest's result for those iterations
 * alone. The host takes the best record, and breaks ties by iteration as the comparison would.
 */
import type { Pick } from "perigord/ptx-offload/loops";
import { type Binding, constant } from "./bindings";
import type { KernelBuilder } from "./builder";
import type { ValueId } from "./kernel";
import { transport, type Update } from "./results";

/** Gives each companion's update. */
export function recordPick(
  builder: KernelBuilder,
  pick: Pick,
  iteration: Binding,
  value: Binding,
  companions: readonly { readonly taken: Binding; readonly initial: unknown }[],
): Update[] {
  const fields = [iteration, value];
  const send = (number: ValueId): ((record: Float64Array) => number) => {
    const index = fields.push(number) - 1;
    return (record) => record[index];
  };
  const readers = companions.map(({ taken }) => transport(builder, taken, send));
  const array = builder.declare({ kind: "record", element: "f64", length: fields.length });
  fields.forEach((field, index) => {
    const isTruth = builder.typeOf(field) === "boolean";
    builder.element(array, constant(index), isTruth ? builder.call("toNumber", field) : field);
  });
  return companions.map(({ initial }, index) => (results) => {
    const record = bestRecord(pick, results.buffer(array).elements, fields.length);
    return record === undefined ? initial : readers[index](record);
  });
}

function bestRecord(
  { takesSmaller, takesEqual }: Pick,
  records: Float64Array,
  width: number,
): Float64Array | undefined {
  let best = -1;
  for (let at = 0; at < records.length; at += width) {
    if (Number.isNaN(records[at])) continue;
    const isBetter =
      best < 0 ||
      (records[at + 1] === records[best + 1]
        ? records[at] > records[best] === takesEqual
        : records[at + 1] < records[best + 1] === takesSmaller);
    if (isBetter) best = at;
  }
  return best < 0 ? undefined : records.subarray(best, best + width);
}
