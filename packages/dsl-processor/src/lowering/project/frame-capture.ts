/**
 * Finds out whether a project may let a frame outlive a call.
 *
 * A frame reaches a language through a parameter, or from the call stack. Each use of it from there
 * must be plainly harmless: a member access, a test, or passing it to another variable or parameter
 * whose uses are looked at in turn.
 */
import { ts } from "ts-morph";
import type { DeclaredTypes } from "../source/declared-types";
import type { SourceProgram } from "../source/program";
import {
  enclosingFunction,
  forEachValueNode,
  hasModifier,
  isAssignment,
  isFunctionNode,
  isReference,
  isWritten,
  plainName,
  wrapped,
} from "../source/syntax";

const { AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken, CommaToken } = ts.SyntaxKind;
const YIELDS_AN_OPERAND = [AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken, CommaToken];
const WIDE_TYPES = ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive;
const CALLS_BACK_AT_ONCE =
  /^(forEach|map|flatMap|filter|some|every|find\w*|reduce\w*|sort|toSorted|from)$/;

export class FrameCapture {
  private readonly followed = new Set<ts.Declaration>();

  constructor(
    private readonly source: SourceProgram,
    private readonly types: DeclaredTypes,
  ) {}

  /** `holders` are all of the project's parameters, variables and fields. */
  isPossible(holders: readonly ts.NamedDeclaration[]): boolean {
    const leaksFrame = (holder: ts.NamedDeclaration): boolean => {
      // A variable without a type gets a frame from somewhere else, and is followed from there.
      const isInferred = ts.isVariableDeclaration(holder) && holder.type === undefined;
      // A guard runs as its copy in a generated class, where its parameters have types.
      const decorator = ts.findAncestor(holder, ts.isDecorator);
      const isInGuard =
        decorator !== undefined && this.source.frameworkCallee(decorator.expression);
      return !isInferred && !isInGuard && this.receivesFrame(holder) && this.leaks(holder);
    };
    return holders.some(leaksFrame) || this.source.files.some((file) => this.leaksOwnFrames(file));
  }

  /** Frames that a file makes itself, or takes from the call stack. */
  private leaksOwnFrames(file: ts.SourceFile): boolean {
    if (!/\bframes\b|\bnew Frame\b/.test(file.text)) return false;
    let leaks = false;
    forEachValueNode(file, (node) => {
      if (!ts.isCallOrNewExpression(node) && !ts.isElementAccessExpression(node)) return;
      const type = this.types.of(node);
      leaks ||= this.isFrame(type.getNumberIndexType() ?? type) && this.escapes(node);
    });
    return leaks;
  }

  private isFrame(type: ts.Type): boolean {
    return this.types.alternatives(type).some((each) => {
      const declaration = each.getSymbol()?.valueDeclaration;
      return declaration !== undefined && this.source.extendsFrameworkClass(declaration, "Frame");
    });
  }

  /** An override may declare a wider type for a frame than the method that it overrides. */
  private receivesFrame(holder: ts.Declaration): boolean {
    const type = this.types.of(holder);
    if (this.isFrame(type)) return true;
    const method = holder.parent;
    if (!(type.flags & WIDE_TYPES) || !ts.isMethodDeclaration(method)) return false;
    const index = method.parameters.indexOf(holder as ts.ParameterDeclaration);
    return [...this.source.ancestorsOf(method.parent)]
      .filter(ts.isClassLike)
      .flatMap((owner) => owner.members.filter(ts.isMethodDeclaration))
      .filter((other) => plainName(other.name) === plainName(method.name))
      .some(
        ({ parameters }) => index in parameters && this.isFrame(this.types.of(parameters[index])),
      );
  }

  private leaks(holder: ts.NamedDeclaration): boolean {
    if (this.followed.has(holder)) return false;
    this.followed.add(holder);
    const { name, parent } = holder;
    const isField =
      ts.isPropertyDeclaration(holder) || ts.isParameterPropertyDeclaration(holder, parent);
    if (isField) return true;
    const owner = ts.isParameter(holder) ? holder.parent : enclosingFunction(holder);
    if (owner === undefined) return true;
    if (name === undefined || !ts.isIdentifier(name)) return false;
    let leaks = false;
    forEachValueNode(owner, (node) => {
      if (!ts.isIdentifier(node) || node.text !== name.text || !isReference(node)) return;
      if (leaks || this.source.declarationOf(node) !== holder) return;
      leaks = this.isInLastingClosure(node, owner) || (!isWritten(node) && this.escapes(node));
    });
    return leaks;
  }

  private isInLastingClosure(use: ts.Node, owner: ts.Node): boolean {
    for (let node = use; node !== owner; node = node.parent) {
      if (ts.isClassLike(node) || isResumable(node)) return true;
      if (ts.isFunctionLike(node) && !this.isCalledAtOnce(node)) return true;
    }
    return isResumable(owner);
  }

  private isCalledAtOnce(closure: ts.Node): boolean {
    const call = wrapped(closure).parent;
    if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return false;
    const { name } = call.expression;
    const method = CALLS_BACK_AT_ONCE.test(name.text) && this.source.declarationOf(name);
    if (!method || !this.source.isBuiltIn(method) || !ts.isInterfaceDeclaration(method.parent)) {
      return false;
    }
    // Iterators have methods of the same names, and call back later.
    const isCallback = call.arguments[name.text === "from" ? 1 : 0] === wrapped(closure);
    return isCallback && /Array|Map$|Set$/.test(method.parent.name.text);
  }

  /** Whether the value of this expression goes anywhere but to a harmless use. */
  private escapes(expression: ts.Node): boolean {
    const node = wrapped(expression);
    const { parent } = node;
    if (ts.isCallExpression(parent)) return !this.takesFrame(parent, node as ts.Expression);
    if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)) return false;
    if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer)) {
      return this.leaks(parent.initializer.declarations[0]);
    }
    if (ts.isConditionalExpression(parent))
      return parent.condition !== node && this.escapes(parent);
    if (ts.isVariableDeclaration(parent) || ts.isParameter(parent)) return this.leaks(parent);
    if (isAssignment(parent)) {
      const target = ts.isIdentifier(parent.left) && this.source.declarationOf(parent.left);
      return !target || this.leaks(target) || this.escapes(parent);
    }
    if (ts.isBinaryExpression(parent)) {
      return YIELDS_AN_OPERAND.includes(parent.operatorToken.kind) && this.escapes(parent);
    }
    return !(
      ts.isExpressionStatement(parent) ||
      ts.isIfStatement(parent) ||
      ts.isPrefixUnaryExpression(parent) ||
      ts.isTypeOfExpression(parent) ||
      ts.isVoidExpression(parent)
    );
  }

  /** Whether the callee declares this parameter a frame, and so answers for what it does with it. */
  private takesFrame(call: ts.CallExpression, argument: ts.Expression): boolean {
    const index = call.arguments.indexOf(argument);
    const signatures = (
      this.types.withoutNarrowing(call.expression) ?? this.types.of(call.expression)
    )
      .getNonNullableType()
      .getCallSignatures();
    const signature =
      signatures.length === 1 ? signatures[0] : this.source.checker.getResolvedSignature(call);
    const parameter = signature?.parameters[index]?.valueDeclaration;
    return parameter !== undefined && this.isFrame(this.types.of(parameter));
  }
}

/** A generator or an async function keeps its variables after it has returned. */
function isResumable(node: ts.Node): boolean {
  if (!isFunctionNode(node)) return false;
  return node.asteriskToken !== undefined || hasModifier(node, ts.ModifierFlags.Async);
}
