export { ERROR_CODES, type ErrorCode } from "./diagnostics/codes";
export { type Diagnostic, formatDiagnostics } from "./diagnostics/diagnostic";
export { generate, type GenerateOptions, type GenerateResult, Generator } from "./generator";
export type { LoweringNote } from "./lowering";
export { watch, type Watcher } from "./watch";
