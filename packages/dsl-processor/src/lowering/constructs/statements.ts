import { ts } from "ts-morph";
import { Label } from "../code/builder";
import { isFunctionNode, Unsupported, unwrap } from "../source/syntax";
import type { Context } from "./context";
import { declarations, loop } from "./loops";
import { choose } from "./operators";
import { store } from "./patterns";

/** Function declarations are among them because their block has already made them. */
const WITHOUT_EFFECT = new Set([
  ts.SyntaxKind.EmptyStatement,
  ts.SyntaxKind.DebuggerStatement,
  ts.SyntaxKind.FunctionDeclaration,
  ts.SyntaxKind.InterfaceDeclaration,
  ts.SyntaxKind.TypeAliasDeclaration,
]);

export function statement(cx: Context, node: ts.Statement): void {
  if (ts.isBlock(node)) {
    enterBlock(cx, node, node.statements);
    return sequence(cx, node.statements);
  }
  cx.locate(node);
  if (ts.isExpressionStatement(node)) return cx.effect(node.expression);
  if (ts.isVariableStatement(node)) return declarations(cx, node.declarationList);
  if (ts.isReturnStatement(node)) return returnValue(cx, node.expression);
  if (ts.isThrowStatement(node)) return cx.code.perform("throw", cx.value(node.expression));
  if (ts.isIfStatement(node)) {
    const run = (arm: ts.Statement | undefined) => () => arm && sequence(cx, [arm]);
    return choose(cx, node.expression, run(node.thenStatement), run(node.elseStatement));
  }
  if (ts.isIterationStatement(node, false)) return loop(cx, node);
  if (ts.isSwitchStatement(node)) return switchStatement(cx, node);
  if (ts.isTryStatement(node)) return tryStatement(cx, node);
  if (ts.isLabeledStatement(node)) {
    return breakable(cx, node.label.text, () => statement(cx, node.statement));
  }
  if (ts.isBreakOrContinueStatement(node)) {
    if (cx.exits.jump(ts.isBreakStatement(node) ? "break" : "continue", node.label?.text)) return;
    throw new Unsupported(node, `\`${node.getText()}\` has nowhere to go`);
  }
  if (WITHOUT_EFFECT.has(node.kind)) return;
  throw new Unsupported(node, "it declares a class or an enum: move that to the module's level");
}

function enterBlock(cx: Context, scope: ts.Node, statements: readonly ts.Statement[]): void {
  cx.scope.enter(scope);
  for (const node of statements) {
    if (ts.isFunctionDeclaration(node) && isFunctionNode(node)) {
      cx.scope.initialize(node.name!, cx.closure(node));
    }
  }
}

function sequence(cx: Context, statements: readonly ts.Statement[]): void {
  const { outside } = cx;
  const wasCold = outside.isCold;
  for (const node of statements) {
    statement(cx, node);
    outside.isCold ||=
      ts.isExpressionStatement(node) &&
      ts.isCallExpression(node.expression) &&
      node.expression.arguments.length === 0 &&
      /^transferToInterpreter/.test(outside.source.frameworkCallee(node.expression) ?? "");
  }
  outside.isCold = wasCold;
}

/** A constructor returns `this`. */
export function returnValue(cx: Context, expression: ts.Expression | undefined): void {
  const { code, exits } = cx;
  const isConstructor = cx.initializeFields !== undefined;
  if (expression === undefined) return exits.return(isConstructor ? 0 : code.undefined);
  if (isConstructor) throw new Unsupported(expression, "it is a constructor that returns a value");
  if (exits.hasCleanups) return exits.return(cx.scope.snapshot(cx.value(expression)));
  const node = unwrap(expression);
  if (!ts.isConditionalExpression(node)) return exits.return(cx.value(node));
  const take = (arm: ts.Expression) => () => returnValue(cx, arm);
  choose(cx, node.condition, take(node.whenTrue), take(node.whenFalse));
}

function breakable(cx: Context, name: string | undefined, body: (end: Label) => void): void {
  const label = new Label();
  cx.exits.withDestination({ keyword: "break", names: [name], label }, () => body(label));
  cx.code.bind(label);
}

function switchStatement(cx: Context, { expression, caseBlock }: ts.SwitchStatement): void {
  const { code } = cx;
  const { clauses } = caseBlock;
  const subject = cx.scope.snapshot(cx.value(expression));
  const statements = clauses.flatMap((clause) => [...clause.statements]);
  enterBlock(cx, caseBlock, statements);
  const labels = clauses.map(() => new Label());
  clauses.forEach((clause, index) => {
    if (!ts.isCaseClause(clause)) return;
    const matches = code.operator("===", "boolean", subject, cx.value(clause.expression));
    code.jumpIf(matches, labels[index]);
  });
  breakable(cx, undefined, (end) => {
    code.jump(labels[clauses.findIndex(ts.isDefaultClause)] ?? end);
    clauses.forEach((clause, index) => {
      code.bind(labels[index]);
      sequence(cx, clause.statements);
    });
  });
}

function tryStatement(cx: Context, node: ts.TryStatement): void {
  const { tryBlock, catchClause, finallyBlock } = node;
  const { exits } = cx;
  const attempt = (): void => statement(cx, tryBlock);
  const attemptAndCatch = (): void => {
    if (catchClause === undefined) return attempt();
    exits.withHandler(attempt, (exception) => {
      cx.scope.enter(catchClause);
      const name = catchClause.variableDeclaration?.name;
      if (name !== undefined) store(cx, name, () => exception);
      statement(cx, catchClause.block);
    });
  };
  if (finallyBlock === undefined) return attemptAndCatch();
  const cleanUp = (): void => statement(cx, finallyBlock);
  exits.withCleanup(attemptAndCatch, cleanUp, (exception) => {
    cleanUp();
    cx.code.perform("throw", exception);
  });
  cleanUp();
}
