/**
 * When a unit is likely to repay its next tier. Only adaptive thresholds go by this.
 *
 * Printing costs a fixed amount plus some for each node, and a call gains for each node that it
 * runs. So a tiny unit must be warmer than most, and so must a huge one, which V8 never optimizes.
 *
 * Optimizing costs a hundred times as much. In a short run only the small and very hot units repay that.
 * But a program that has run long is likely to go on as long again, so the heat that is needed
 * falls with time.
 *
 * A program that has had many units printed has a flat profile, on which either tier gains least.
 * Both prices therefore rise with the number of those units.
 */
import type { Node, Unit } from "perigord/runtime/internal";

/** The fixed cost of printing, in nodes. */
const OVERHEAD = 20;
/** For each so many nodes, a unit needs one more call. */
const NODES_PER_CALL = 8;
/** The price has doubled once so many units are printed, and goes on rising with the cube. */
const UNITS_AT_DOUBLE_PRICE = 300;
/** By then even the least rewarding unit has lost more by waiting than printing costs. */
const MAX_RISE = 30;

/** After so long the heat for optimizing starts to fall, with the fourth power of the time. */
const SHORT_RUN_MS = 650;
/** That time has doubled once so many units are printed, and goes on rising with the square. */
const UNITS_AT_DOUBLE_DELAY = 100;
const MIN_FACTOR = 1 / 200;
/** A unit of so many nodes needs twice the heat of a tiny one to be optimized. */
const SMALL_UNIT = 60;
/**
 * Most calls of a large unit run few of its nodes. One that always runs more than this gains
 * more from each call, and more again since V8 is slow to optimize its baseline code, or never does.
 */
const USUAL_NODES_RUN = 150;
const LEAST_COST = 0.1;

export class Pricing {
  private readonly startedAt = Date.now();
  private readonly sizes = new WeakMap<Node, number>();
  private readonly leastNodesRun = new WeakMap<Node, number>();
  private printedUnits = 0;

  constructor(private readonly isAdaptive: boolean) {}

  /** The heat that a unit's root must have for the unit to be worth printing. */
  priceOf(unit: Unit): number {
    if (!this.isAdaptive) return 0;
    const { thresholds } = unit.root.context;
    const size = this.sizeOf(unit.node);
    const rise = Math.min(1 + (this.printedUnits / UNITS_AT_DOUBLE_PRICE) ** 3, MAX_RISE);
    return thresholds.baseline * (1 + OVERHEAD / size) * rise + size / NODES_PER_CALL;
  }

  /** The multiple of the thresholds' heat that a function or a loop now needs to be optimized. */
  factorForOptimizing(node: Node): number {
    if (!this.isAdaptive) return 1;
    const shortRun = SHORT_RUN_MS * (1 + (this.printedUnits / UNITS_AT_DOUBLE_DELAY) ** 2);
    const shortRuns = Math.max((Date.now() - this.startedAt) / shortRun, 1);
    const runsSquared = shortRuns * shortRuns;
    const cost = 1 + this.sizeOf(node) / SMALL_UNIT;
    const gain = Math.max(((this.leastNodesRun.get(node) ?? 0) / USUAL_NODES_RUN) ** 2, 1);
    return (
      Math.max(cost / gain, LEAST_COST) * Math.max(1 / (runsSquared * runsSquared), MIN_FACTOR)
    );
  }

  notePrinted(leastNodesRun: ReadonlyMap<Node, number>): void {
    this.printedUnits++;
    for (const [node, count] of leastNodesRun) this.leastNodesRun.set(node, count);
  }

  private sizeOf(node: Node): number {
    let size = this.sizes.get(node);
    if (size === undefined) this.sizes.set(node, (size = countNodes(node)));
    return size;
  }
}

function countNodes(top: Node): number {
  const nodes = [top];
  for (let index = 0; index < nodes.length; index++) {
    for (const child of nodes[index].getChildren()) nodes.push(child);
  }
  return nodes.length;
}
