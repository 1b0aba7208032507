/** `object.name`. The framework's property nodes keep an inline cache by the object's shape. */
import {
  cached,
  type HostObject,
  InteropLibrary,
  LibraryNode,
  type Node,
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
export function required(node: Node, value: Value | undefined, key: Key): Value {
  if (value !== undefined) return value;
  transferToInterpreter();
  throw undefinedProperty(node, key);
}

export function readProperty(property: ReadPropertyNode<Value>, object: SlObject, key: Key): Value {
  return required(property, property.read(object, key), key);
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

  /** Chosen for an embedder's data, and so for the objects of other languages. */
  @Specialization
  host(
    receiver: HostObject<Value>,
    interop = cached(new LibraryNode(InteropLibrary<Value>)),
  ): Value {
    return required(this, interop.of(receiver).readMember(receiver, this.name), this.name);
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
  host(
    receiver: HostObject<Value>,
    value: Value,
    interop = cached(new LibraryNode(InteropLibrary<Value>)),
  ): Value {
    interop.of(receiver).write(receiver, this.name, value);
    return value;
  }
}
