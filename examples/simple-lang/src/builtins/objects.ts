/** Builtins that make objects and arrays, and that ask what a value is. */
import {
  asInt,
  HostObject,
  type int,
  NeverInline,
  NodeField,
  NumericArray,
  Specialization,
  type Integer,
} from "perigord";
import { SimpleLanguage } from "../language";
import { Binary, Expression, Unary } from "../nodes/expression";
import { runtimeError } from "../runtime/errors";
import { SlFunction } from "../runtime/functions";
import { typeOf } from "../runtime/reflection";
import { SlObject, type SlType, type Value } from "../runtime/values";

export class NewBuiltin extends Expression {
  /** The language is a constant of compiled code, and so is the shape. */
  execute(): SlObject {
    return new SlObject(SimpleLanguage.of(this).emptyShape);
  }
}

export type ArrayClass = new (length: number) => NumericArray;

/** `floatArray`, `float32Array` and `intArray` */
@NodeField("arrayClass")
export abstract class NewArrayBuiltin extends Unary {
  declare readonly arrayClass: ArrayClass;

  /** Chosen for a size that cannot fail. A kernel can make such an array for each iteration. */
  @Specialization({ guards: ["isSmall"] })
  small(size: int): NumericArray {
    return new this.arrayClass(size);
  }

  @Specialization({ guards: ["!isSmall"] })
  @NeverInline
  allocate(size: Integer): NumericArray {
    try {
      return new this.arrayClass(Number(size));
    } catch (error) {
      // JavaScript reports a negative size and a lack of memory alike.
      const isAboutSize = error instanceof RangeError && !/stack/.test(error.message);
      if (!isAboutSize) throw error;
      throw runtimeError(this, `cannot make an array of size ${size}`);
    }
  }

  isSmall(size: Integer): boolean {
    return typeof size === "number" && size >= 0 && size <= 256;
  }
}

export abstract class GetSizeBuiltin extends Unary {
  @Specialization
  size(array: NumericArray): int {
    return asInt(array.length);
  }

  @Specialization({ guards: [(array) => array.isArray] })
  hostSize(array: HostObject<Value>): int {
    return asInt(array.length);
  }
}

export abstract class HasSizeBuiltin extends Unary {
  @Specialization
  test(value: Value): boolean {
    return value instanceof NumericArray || (value instanceof HostObject && value.isArray);
  }
}

export abstract class IsNullBuiltin extends Unary {
  @Specialization
  test(value: Value): boolean {
    return value === null;
  }
}

export abstract class IsExecutableBuiltin extends Unary {
  @Specialization
  test(value: Value): boolean {
    return value instanceof SlFunction;
  }
}

export abstract class TypeOfBuiltin extends Unary {
  @Specialization
  type(value: Value): SlType {
    return typeOf(value);
  }
}

export abstract class IsInstanceBuiltin extends Binary {
  @Specialization
  test(type: SlType, value: Value): boolean {
    return typeOf(value) === type;
  }
}
