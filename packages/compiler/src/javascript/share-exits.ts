/**
 * Exits that pass the same long list of values write it once:
 *
 *     if (a) return exit_1(v1, ..., v30);       fast1: {
 *     ...                                         slow1: {
 *     if (b) return exit_2(v1, ..., v30);           if (a) { v9 = exit_1; break slow1; }
 *                                                   ...
 *                                                   if (b) { v9 = exit_2; break slow1; }
 *                                                   break fast1;
 *                                                 }
 *                                                 return v9(v1, ..., v30);
 *                                               }
 */
import type { Graph, Variable } from "../graph/graph";
import { ANY } from "../graph/types";
import { type JsText, js } from "./js-text";
import { variableName } from "./print";
import { bodiesOf, type Fragment, type Statement } from "./statements";

const MIN_SHARED_VALUES = 7;

interface SharedExit {
  readonly label: JsText;
  readonly chosen: Variable;
}

/** By the text of their arguments. */
type ByArguments<T> = ReadonlyMap<string, T>;

const NO_EXITS: ByArguments<Fragment> = new Map();

export function shareExits(body: readonly Statement[], graph: Graph): Statement[] {
  const found = new Map<Statement, ByArguments<Fragment>>();

  function exitsIn(statement: Statement): ByArguments<Fragment> {
    const args = statement.kind === "return" ? statement.exit?.args : undefined;
    if (args !== undefined && args.variables.length >= MIN_SHARED_VALUES)
      return new Map([[args.code.text, args]]);
    if (statement.kind !== "compound") return NO_EXITS;
    if (!found.has(statement)) {
      found.set(
        statement,
        new Map(
          bodiesOf(statement)
            .flat()
            .flatMap((inner) => [...exitsIn(inner)]),
        ),
      );
    }
    return found.get(statement)!;
  }

  function rewrite(statement: Statement, open: ByArguments<SharedExit>): Statement[] {
    if (exitsIn(statement).size === 0) return [statement];
    if (statement.kind === "compound") {
      const clauses = statement.clauses.map(({ head, body }) => ({
        head,
        body: rewriteBody(body, open),
      }));
      return [{ ...statement, clauses }];
    }
    const exit = statement.kind === "return" ? statement.exit : undefined;
    const shared = exit && open.get(exit.args.code.text);
    if (exit === undefined || shared === undefined) return [statement];
    const value = { code: exit.callee, variables: [] };
    return [
      { kind: "assign", target: shared.chosen, value, isOnly: false },
      { kind: "break", label: shared.label },
    ];
  }

  function rewriteBody(body: readonly Statement[], open: ByArguments<SharedExit>): Statement[] {
    const lastUses = new Map<string, number>();
    body.forEach((statement, index) =>
      exitsIn(statement).forEach((_, text) => lastUses.set(text, index)),
    );
    const rewritten: Statement[] = [];
    for (let index = 0; index < body.length; index++) {
      const recurring = [...exitsIn(body[index])].find(
        ([text]) => !open.has(text) && lastUses.get(text)! > index,
      );
      if (recurring === undefined) {
        rewritten.push(...rewrite(body[index], open));
        continue;
      }
      const [text, args] = recurring;
      const chosen = graph.newVariable(ANY);
      const shared = { label: js`slow${chosen.id}`, chosen };
      const range = body.slice(index, (index = lastUses.get(text)!) + 1);
      rewritten.push(
        withSharedExit(rewriteBody(range, new Map(open).set(text, shared)), shared, args),
      );
    }
    return rewritten;
  }

  return rewriteBody(body, new Map());
}

function withSharedExit(
  range: Statement[],
  { label, chosen }: SharedExit,
  args: Fragment,
): Statement {
  const fast = js`fast${chosen.id}`;
  const value = {
    code: js`${variableName(chosen)}(${args.code})`,
    variables: [chosen, ...args.variables],
  };
  return labelled(fast, [
    labelled(label, [...range, { kind: "break", label: fast }]),
    { kind: "return", value },
  ]);
}

function labelled(label: JsText, body: Statement[]): Statement {
  return {
    kind: "compound",
    label,
    clauses: [{ head: { code: js`${label}:`, variables: [] }, body }],
  };
}
