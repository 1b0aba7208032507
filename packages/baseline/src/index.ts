export { BaselineCompiler } from "./baseline-compiler";
