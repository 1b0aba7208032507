import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { Label } from "../code/builder";
import { Unsupported } from "../source/syntax";
import type { Context } from "./context";
import { countUp, Cursor } from "./iteration";
import { store } from "./patterns";

export function loop(cx: Context, node: ts.IterationStatement): void {
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) forEach(cx, node);
  else conditionalLoop(cx, node as ts.ForStatement | ts.WhileStatement | ts.DoStatement);
}

export function declarations(cx: Context, list: ts.VariableDeclarationList): void {
  refuseUsing(list);
  const isVar = !(list.flags & ts.NodeFlags.BlockScoped);
  for (const { name, initializer } of list.declarations) {
    if (isVar && initializer === undefined) continue;
    store(cx, name, () => (initializer ? cx.value(initializer) : cx.code.undefined));
  }
}

function refuseUsing(list: ts.VariableDeclarationList): void {
  if (list.flags & ts.NodeFlags.Using) throw new Unsupported(list, "it has a `using` declaration");
}

function leaving(cx: Context, label: Label, body: () => void): void {
  cx.exits.withDestination({ keyword: "break", names: [undefined], label }, body);
}

/** The loop's statement, in which `continue` goes to `next`. */
function repeated(cx: Context, node: ts.IterationStatement, next: Label): void {
  const names: (string | undefined)[] = [undefined];
  for (let outer = node.parent; ts.isLabeledStatement(outer); outer = outer.parent) {
    names.push(outer.label.text);
  }
  const destination = { keyword: "continue", names, label: next } as const;
  cx.exits.withDestination(destination, () => cx.statement(node.statement));
  cx.locate(node);
}

function conditionalLoop(
  cx: Context,
  node: ts.ForStatement | ts.WhileStatement | ts.DoStatement,
): void {
  const { code, scope, explodesLoops } = cx;
  const isFor = ts.isForStatement(node);
  if (isFor && node.initializer !== undefined) {
    scope.enter(node);
    if (ts.isVariableDeclarationList(node.initializer)) declarations(cx, node.initializer);
    else cx.effect(node.initializer);
    scope.renewCells(node);
  }
  code.loop(explodesLoops, (header, end) => {
    const test = (): void => {
      const condition = isFor ? node.condition : node.expression;
      const passed = new Label();
      if (condition !== undefined) cx.condition(condition, passed, end, explodesLoops);
      code.bind(passed);
    };
    const next = new Label();
    if (!ts.isDoStatement(node)) test();
    leaving(cx, end, () => repeated(cx, node, next));
    code.bind(next);
    if (ts.isDoStatement(node)) test();
    if (isFor) scope.renewCells(node);
    if (isFor && node.incrementor !== undefined) cx.effect(node.incrementor);
    code.jump(header);
  });
}

function forEach(cx: Context, node: ts.ForInOrOfStatement): void {
  const { code, scope, types } = cx;
  const { initializer, expression } = node;
  const isDeclaration = ts.isVariableDeclarationList(initializer);
  if (isDeclaration) refuseUsing(initializer);
  const iterate = (value: IrOperand, next: Label): void => {
    scope.enter(node);
    store(cx, isDeclaration ? initializer.declarations[0].name : initializer, () => value);
    repeated(cx, node, next);
  };

  const subject = scope.snapshot(cx.value(expression));
  const isOf = ts.isForOfStatement(node);
  if (isOf && types.isIndexable(types.of(expression))) {
    const length = (): IrOperand => code.get(subject, "length");
    return countUp(code, 0, length, (index, next, end) =>
      leaving(cx, end, () => iterate(code.compute("get", subject, index), next)),
    );
  }
  const cursor = new Cursor(cx, isOf ? subject : code.callSupport("keysIn", subject));
  code.loop(cx.explodesLoops, (header, end) => {
    const next = new Label();
    code.jumpUnless(cursor.call("advance"), end, cx.explodesLoops);
    leaving(cx, end, () => cursor.guard(() => iterate(cursor.value(), next)));
    code.bind(next);
    code.jump(header);
  });
}
