import {
  addExact,
  ArithmeticException,
  divideExact,
  type int,
  multiplyExact,
  normalizeInteger,
  Specialization,
  subtractExact,
  transferToInterpreter,
} from "perigord";
import { fail } from "../errors";
import type { Integer } from "../values";
import { Binary } from "./expression";

/**
 * A new node has no specialization. When it meets operands that none of its present ones accepts,
 * it adds the first one below that does. The compiler sees only those that were added. Operands that
 * none accepts are a type error, so no node checks for wrong types.
 */
export abstract class AddNode extends Binary {
  /** The first overflow throws, which rules this out for the node. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return addExact(left, right);
  }

  @Specialization({ replaces: ["ints"] })
  bigs(left: bigint, right: bigint): Integer {
    return normalizeInteger(left + right);
  }

  @Specialization
  strings(left: string, right: string): string {
    const text = left + right;
    this.getContext().safepoints.noteString(text, true); // For the limits on memory and time.
    return text;
  }
}

export abstract class SubtractNode extends Binary {
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return subtractExact(left, right);
  }

  @Specialization({ replaces: ["ints"] })
  bigs(left: bigint, right: bigint): Integer {
    return normalizeInteger(left - right);
  }
}

export abstract class MultiplyNode extends Binary {
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return multiplyExact(left, right);
  }

  @Specialization({ replaces: ["ints"] })
  bigs(left: bigint, right: bigint): Integer {
    return normalizeInteger(left * right);
  }
}

export abstract class DivideNode extends Binary {
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return divideExact(left, right);
  }

  @Specialization({ replaces: ["ints"] })
  bigs(left: bigint, right: bigint): Integer {
    if (right !== 0n) return normalizeInteger(left / right);
    // Compiled code ends here, so it holds nothing of the error path.
    transferToInterpreter();
    return fail(this, "division by zero");
  }
}
