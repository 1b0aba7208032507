import {
  Child,
  Children,
  Context,
  DirectCallNode,
  GuestException,
  Language,
  Node,
  ResourceExhaustedException,
  RootNode,
  Source,
  UnsupportedSpecializationException,
} from "perigord";

class Leaf extends Node {
  constructor(readonly run = (): unknown => 0) {
    super();
  }
}

class Root extends RootNode {
  @Child first;
  @Children rest;

  constructor(context, name, first, ...rest) {
    super(context, name);
    this.first = first;
    this.rest = rest;
  }

  execute() {
    return this.first.run();
  }
}

class Empty extends Language {
  parse() {
    return new Root(this.context, "main", new Leaf()).getCallTarget();
  }

  override typeError(exception) {
    return new GuestException(`bad ${exception.getSuppliedValues()}`, exception.getNode());
  }
}

const newContext = (options = {}) => new Context(Empty, { mode: "no-compile", ...options });

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}

test("replace updates the parent, passes the source section on, and reports", () => {
  const events = [];
  const section = new Source("s", "text").section(1, 2);
  const old = new Leaf().setSourceSection(section);
  const root = new Root(
    newContext({ listener: (event) => events.push(event) }),
    "f",
    new Leaf(),
    old,
  );
  root.getCallTarget();
  const unchanged = root.assumeSameNodes();
  const replacement = old.replace(new Leaf(), "a test");
  expect(root.rest[0]).toBe(replacement);
  expect(replacement.getParent()).toBe(root);
  expect(replacement.getSourceSection()).toBe(section);
  expect(unchanged.isValid()).toBe(false);
  expect(events.map((event) => event.description)).toEqual(["replaces Leaf: a test"]);
});

test("a replaced node that is still running replaces its successor", () => {
  const old = new Leaf();
  const root = new Root(newContext(), "f", old);
  root.getCallTarget();
  old.replace(new Leaf(), "inner activation");
  const latest = old.replace(new Leaf(), "outer activation");
  expect(root.first).toBe(latest);
});

test("nodes learn their root however they were adopted, and at any depth", () => {
  class Link extends Node {
    @Child next;
  }
  const leaf = new Leaf();
  let chain: Node = leaf;
  for (let i = 0; i < 100_000; i++) chain = Object.assign(new Link(), { next: chain });
  chain.adoptChildren();
  expect(leaf.getRoot()).toBeUndefined();

  const first = new Root(newContext(), "first", chain);
  first.getCallTarget();
  expect(leaf.getRoot()?.name).toBe("first");

  const second = new Root(newContext(), "second", undefined);
  second.first = second.insert(chain);
  expect(leaf.getRoot()?.name).toBe("second");
});

test("a node outside any tree says how to adopt it", () => {
  expect(() => new Leaf().replace(new Leaf(), "no parent")).toThrow(/Leaf is not part.*@Child/);
  expect(() => new Leaf().getContext()).toThrow(/Leaf is not part/);
});

test("a guest exception knows each running function and where it is", () => {
  const context = newContext();
  const failing = new Leaf(() => {
    throw new UnsupportedSpecializationException(failing, 1, "two");
  });
  const call = new DirectCallNode(new Root(context, "inner", failing).getCallTarget());
  const outer = new Root(context, "outer", new Leaf(() => call.call([])), call);
  const error = thrownBy(() => outer.getCallTarget().call([]));
  expect(error.message).toBe('Unexpected values provided for Leaf: [1 (number), "two" (string)]');
  const translated = context.toGuestException(error);
  expect(translated.message).toBe("bad 1,two");
  expect(translated.guestStack.map(({ root }) => root.name)).toEqual(["inner", "outer"]);
  expect(translated.guestStack[0].location).toBe(failing);
  expect(translated.guestStack[1].location).toBe(call);
  expect(context.stack.activations()).toEqual([]);
});

test("describing unsupported values runs none of their code", () => {
  const hostile = { toString: jest.fn(), [Symbol.toPrimitive]: jest.fn() };
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const values = [hostile, proxy, Object.create(null), Symbol("s"), 1n];
  const { message } = new UnsupportedSpecializationException(new Leaf(), ...values);
  expect(message).toContain(
    "[{…} (Object), {…} (object), {…} (object), Symbol(s) (symbol), 1 (bigint)]",
  );
  expect(hostile.toString).not.toHaveBeenCalled();
  expect(hostile[Symbol.toPrimitive]).not.toHaveBeenCalled();
});

test("a safepoint action runs on each call until it is removed", () => {
  const context = newContext();
  const action = jest.fn();
  const remove = context.safepoints.add(action);
  context.eval(new Source("s", ""));
  remove();
  context.eval(new Source("s", ""));
  expect(action).toHaveBeenCalledTimes(1);
});

test("the host's limits are guest errors, and other host errors are not", () => {
  const context = newContext();
  const tooLong = context.toGuestException(thrownBy(() => "x".repeat(2 ** 29) + "x"));
  expect(tooLong).toBeInstanceOf(ResourceExhaustedException);
  expect(context.toGuestException(new RangeError("a bug"))).toBeUndefined();
});
