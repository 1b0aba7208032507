/** A node class with all that it inherits, as plain data: what is read, checked and generated. */
import type { SourceSection } from "perigord/runtime/internal";
import type { Code } from "./code";
import type { NominalType, TypeInfo } from "./types";

/** Something that the author wrote, and where. */
export interface Written<T> {
  readonly value: T;
  readonly at: SourceSection;
}

export interface NodeModel {
  readonly name: string;
  readonly at: SourceSection;
  /** The author's class. */
  readonly class: Code;
  /** `<V extends Value>` and `<V>`; both empty unless the class is generic. */
  readonly typeParameters: Code;
  readonly typeArguments: Code;
  /** What the factory takes, in order. */
  readonly inputs: readonly Input[];
  readonly operands: readonly Operand[];
  readonly executes: readonly Execute[];
  /** In the order in which they are tried. */
  readonly specializations: readonly Specialization[];
  readonly fallbacks: readonly Specialization[];
  /** The author has overridden `getNodeName`. */
  readonly namesItself: boolean;
  readonly uncached: SourceSection | undefined;
}

export interface Input {
  readonly kind: "argument" | "rest" | "child" | "children" | "field" | "assumption";
  readonly name: string;
  readonly at: SourceSection;
  /** For `children` and `rest`, the type of one element. */
  readonly type: Code;
  /** What the author's class declares under this name. */
  readonly member: "none" | "abstract" | "declared";
  /** For `children` that are one operand each: how many there must be. */
  readonly count?: number;
  readonly isOptional?: boolean;
}

/** A value that specializations choose by. An argument of `execute` stands in for its origin. */
export interface Operand {
  readonly name: string;
  /** All that it can be. */
  readonly type: NominalType;
  readonly origin: ArgumentOrigin | ChildOrigin | ArrayOrigin | FlagOrigin;
}

/** In a call, parameter `i` is operand `i`, and this one is the frame. */
export const FRAME = -1;

interface ArgumentOrigin {
  readonly kind: "argument";
}

interface ChildCall {
  readonly child: string;
  /** What follows the child, such as `.execute(frame)`. */
  readonly call: Code;
  /** The operand before this one is a flag that tells whether the child runs. */
  readonly isConditional: boolean;
}

export interface ChildOrigin extends ChildCall {
  readonly kind: "child";
  /** Its place, if it is one of an array of children. */
  readonly index: number | undefined;
}

export interface ArrayOrigin extends ChildCall {
  readonly kind: "array";
}

export interface FlagOrigin {
  readonly kind: "flag";
  readonly predicate: Code;
  readonly at: SourceSection;
}

export interface Execute {
  readonly name: string;
  readonly at: SourceSection;
  readonly frame: Code | undefined;
  /** The leading operands, which it takes as arguments. */
  readonly arguments: readonly ExecuteArgument[];
  /** `undefined` for `void`. */
  readonly result: Code | undefined;
}

export interface ExecuteArgument {
  readonly name: string;
  readonly type: NominalType;
  readonly isOptional: boolean;
}

export interface Specialization {
  readonly name: string;
  readonly at: SourceSection;
  readonly parameters: readonly Parameter[];
  readonly guards: readonly Guard[];
  readonly rewriteOn: readonly Written<Code>[];
  readonly replaces: readonly Written<string>[];
  readonly assumptions: readonly Written<string>[];
  readonly limit: Written<number> | undefined;
  readonly order: Written<number> | undefined;
}

export type Parameter = FrameParameter | OperandParameter | CachedParameter | BoundParameter;

interface ParameterBase {
  readonly name: string;
  readonly at: SourceSection;
  readonly type: TypeInfo;
}

export interface FrameParameter extends ParameterBase {
  readonly kind: "frame";
}

export interface OperandParameter extends ParameterBase {
  readonly kind: "operand";
  readonly operand: number;
  /** Its own type, then those that are cast to it. Empty if it accepts all that can come. */
  readonly sources: readonly SourceType[];
}

export interface SourceType {
  readonly type: TypeInfo;
  readonly test: Code;
  /** TypeScript knows the value's type once the test has passed. */
  readonly narrows: boolean;
  /** The function that converts it. */
  readonly cast?: Code;
}

export interface CachedParameter extends ParameterBase {
  readonly kind: "cached";
  readonly initializer: Code;
  readonly onlyIfPresent: boolean;
  readonly holds: "node" | "nodes" | "assumption" | "assumptions" | "other";
}

/** Has a default that is evaluated on each execution. */
export interface BoundParameter extends ParameterBase {
  readonly kind: "bound";
  readonly initializer: Code;
}

export interface Guard {
  readonly at: SourceSection;
  /** Can stand beside `&&` without parentheses. */
  readonly condition: Code;
  /** The parameters that its outcome depends on. A method may be passed others, and ignore them. */
  readonly uses: readonly number[];
}
