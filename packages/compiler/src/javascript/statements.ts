/** Structured JavaScript, between the graph and the text. Variables are declared on printing. */
import type { Variable } from "../graph/graph";
import type { JsText } from "./js-text";

/** Text, with the variables that occur in it. */
export interface Fragment {
  readonly code: JsText;
  readonly variables: readonly Variable[];
}

/** `head { body }` */
export interface Clause {
  readonly head: Fragment;
  readonly body: readonly Statement[];
}

export interface Jump {
  readonly kind: "break" | "continue";
  readonly label: JsText;
}

/** The pieces of a returned value that is the call of an exit. */
export interface ExitCall {
  readonly callee: JsText;
  readonly args: Fragment;
}

export type Statement =
  | Jump
  | { readonly kind: "plain"; readonly text: Fragment }
  | { readonly kind: "return"; readonly value: Fragment; readonly exit?: ExitCall }
  /** `isOnly` if nothing else assigns the variable. */
  | {
      readonly kind: "assign";
      readonly target: Variable;
      readonly value: Fragment;
      readonly isOnly: boolean;
    }
  /** An `if`, a loop, a labelled block, or a `try` with its `catch`. */
  | { readonly kind: "compound"; readonly label?: JsText; readonly clauses: readonly Clause[] }
  /** Statements that run as a function of their own. */
  | { readonly kind: "part"; readonly body: readonly Statement[] };

/** The fragments of a statement itself, not of the statements inside it. */
export function fragmentsOf(statement: Statement): Fragment[] {
  switch (statement.kind) {
    case "plain":
      return [statement.text];
    case "return":
    case "assign":
      return [statement.value];
    case "compound":
      return statement.clauses.map(({ head }) => head);
    default:
      return [];
  }
}

export function bodiesOf(statement: Statement): (readonly Statement[])[] {
  if (statement.kind === "part") return [statement.body];
  return statement.kind === "compound" ? statement.clauses.map(({ body }) => body) : [];
}
