/** The checks that need only the model. Faults that need the type checker are found in reading. */
import type { Report } from "../diagnostics/diagnostic";
import type { NodeModel } from "../model/node";
import { checkAssumptions, checkCacheOrder, checkLimits } from "./caches";
import { checkOrder, checkReachability, checkReplaces, checkRewriteOn } from "./order";
import { checkFallbacks, checkShape, checkShortCircuits, checkUncached } from "./shape";

const CHECKS = [
  checkShape,
  checkFallbacks,
  checkShortCircuits,
  checkUncached,
  checkOrder,
  checkReplaces,
  checkCacheOrder,
  checkAssumptions,
];

/** These would draw wrong conclusions if a guard or a specialization could not be read. */
const CHECKS_OF_THE_WHOLE = [checkReachability, checkRewriteOn, checkLimits];

export function checkNode(node: NodeModel, report: Report, isWhollyRead: boolean): void {
  for (const check of CHECKS) check(node, report);
  if (isWhollyRead) for (const check of CHECKS_OF_THE_WHOLE) check(node, report);
}
