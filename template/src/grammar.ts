import { ARITHMETIC } from "./nodes/arithmetic";
import { HOST } from "./nodes/host";
import { LITERALS } from "./nodes/literals";
import { PRINT } from "./nodes/print";
import type { Rule } from "./parser/parser";

/** A function, so that node files can import the language that imports them. */
export function grammar(): Rule[] {
  return [
    ...LITERALS, // 42, "text"
    ...ARITHMETIC, // + - * / ( )
    ...HOST, // $name, $name.member, $name(x)
    ...PRINT, // print x
  ];
}
