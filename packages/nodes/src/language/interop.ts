import {
  type GuestException,
  type HostFunction,
  type HostObject,
  Interop,
  NeverInline,
  type Node,
} from "perigord/runtime";
import { ThrownValue } from "../exceptions/try";
import { errorAt } from "../support/errors";
import type { StandardLanguage } from "./standard-language";

/** For a language that has host objects and host functions among its values. Add `fromPrimitive`. */
export class StandardInterop<V> extends Interop<V> {
  constructor(private readonly language: StandardLanguage<V>) {
    super();
  }

  override fromHostObject(host: HostObject<V>): V {
    return host as V;
  }

  override fromHostFunction(host: HostFunction<V>): V {
    return host as V;
  }

  override getGlobal(name: string): V | undefined {
    return this.language.globals.get(name);
  }

  override setGlobal(name: string, value: V): void {
    this.language.globals.set(name, value);
  }

  @NeverInline
  override error(message: string, location: Node): GuestException {
    return errorAt(location, message);
  }

  override thrownValue(exception: GuestException): V | undefined {
    return exception instanceof ThrownValue ? exception.value : undefined;
  }
}
