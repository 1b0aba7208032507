import {
  addExact,
  ArithmeticException,
  cached,
  type int,
  type Integer,
  IntegerArithmetic,
  Specialization,
} from "perigord";
import { show } from "../../runtime/reflection";
import type { Real } from "../../runtime/types";
import { Float, type Value } from "../../runtime/values";
import { Binary } from "../expression";

/**
 * `left + right`, and the place to start reading.
 *
 * A new node has no specialization. When it meets operands that none of its present ones accepts,
 * it adds the first one below that does. The compiler sees only those that were added, so a `+`
 * that has only ever met small integers compiles to an addition and an overflow test. Operands
 * that no specialization accepts are a type error.
 */
export abstract class AddNode extends Binary {
  override readonly operator = "+";

  /** Chosen for small integers. The first overflow throws, which rules it out for this node. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return addExact(left, right);
  }

  /** Takes over after an overflow, or when an operand is big. Its cached profile picks the means. */
  @Specialization({ replaces: ["ints"] })
  integers(left: Integer, right: Integer, arithmetic = cached(new IntegerArithmetic())): Integer {
    return arithmetic.add(left, right);
  }

  /** Chosen for a float and any number, which the implicit casts of `Types` make a `Real`. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(left.value + right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(left + right.value);
  }

  /** Chosen when JavaScript's own `+` gives the right text. */
  @Specialization
  append(left: string, right: string | int): string {
    const text = left + right;
    // Strings can double at each step, which the limits on time and memory have to know.
    this.getContext().safepoints.noteString(text, true);
    return text;
  }

  /** The same, with the integer in front. */
  @Specialization
  prepend(left: int, right: string): string {
    return left + right;
  }

  /** Chosen for a string beside anything else. It agrees with the two above where they overlap. */
  @Specialization({ guards: ["isEitherString"] })
  concatenate(left: Value, right: Value): string {
    return this.append(show(left), show(right));
  }

  isEitherString(left: Value, right: Value): boolean {
    return typeof left === "string" || typeof right === "string";
  }
}
