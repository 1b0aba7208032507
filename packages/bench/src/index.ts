/** The harness that this repository's benchmarks and scripts share. Languages do not need it. */
export { ComparisonTable } from "./comparison-table";
export {
  chosenNames,
  pathOption,
  positiveNumber,
  readArguments,
  readOptions,
  refuse,
  wholeNumber,
} from "./options";
export { execute, type Finished, isInstalled, TooSlow } from "./process";
export { geometricMean, inTurns, median, peakOf } from "./statistics";
export { type Cell, Table } from "./table";
