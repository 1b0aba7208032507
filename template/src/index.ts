// Only this file imports the generated index. The others import "./generated/factories.gen".
import "./generated";

export { Calc } from "./language";
