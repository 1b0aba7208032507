/** `object.name`. The framework's property nodes keep an inline cache by the object's shape. */
import {
  cached,
  type HostObject,
  NodeChild,
  NodeField,
  ReadPropertyNode,
  Specialization,
  transferToInterpreter,
  WritePropertyNode,
} from "perigord";
import { undefinedProperty } from "../../runtime/errors";
import type { Key } from "../../runtime/keys";
import type { SlObject, Value } from "../../runtime/values";
import { Expression } from "../expression";

/** Reading a key that is missing is an error. */
export function readProperty(property: ReadPropertyNode<Value>, object: SlObject, key: Key): Value {
  const value = property.read(object, key);
  if (value !== undefined) return value;
  transferToInterpreter();
  throw undefinedProperty(property, key);
}

/** @NeverInline */
export function readHostProperty(node: Expression, object: HostObject<Value>, key: Key): Value {
  const value = object.read(key, node);
  if (value === undefined) throw undefinedProperty(node, key);
  return value;
}

@NodeChild("receiver")
@NodeField("name")
export abstract class ReadMemberNode extends Expression {
  override readonly operator = ".";
  declare readonly name: string;

  /** Only objects have members. The cached node becomes a child of this one. */
  @Specialization
  object(receiver: SlObject, property = cached(new ReadPropertyNode<Value>())): Value {
    return readProperty(property, receiver, this.name);
  }

  /** Chosen for an embedder's data. */
  @Specialization
  host(receiver: HostObject<Value>): Value {
    return readHostProperty(this, receiver, this.name);
  }
}

@NodeChild("receiver")
@NodeChild("value")
@NodeField("name")
export abstract class WriteMemberNode extends Expression {
  override readonly operator = ".";
  declare readonly name: string;

  @Specialization
  object(
    receiver: SlObject,
    value: Value,
    property = cached(new WritePropertyNode<Value>()),
  ): Value {
    property.write(receiver, this.name, value);
    return value;
  }

  @Specialization
  host(receiver: HostObject<Value>, value: Value): Value {
    receiver.write(this.name, value, this);
    return value;
  }
}
