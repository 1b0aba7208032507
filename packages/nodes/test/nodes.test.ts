import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Child, Context, createContext, type EngineEvent, LimitError, MODES } from "perigord";
import { Node, type RootNode, Source } from "perigord";
import { testProgram } from "perigord/testing";

const command = join(__dirname, "../../../dist/cli/main.js");
execFileSync(process.execPath, [command, "generate", "--project", join(__dirname, "fixture")]);
const { Lists, LenientLists, OperatorNode } =
  jest.requireActual<typeof import("./fixture/src")>("./fixture/src");

/** What a program prints, which is checked to be the same in every tier. */
const run = (text: string, language = Lists) =>
  testProgram(language, text).assertConsistent().trimEnd().replaceAll("\n", "; ");

const repeat = (count: number, body: string) =>
  `(do (let i 0) (while (< i ${count}) (do ${body}) (set i (+ i 1))))`;

function eventsOf(text: string, kind: EngineEvent["kind"]) {
  const events: EngineEvent[] = [];
  const listener = (event: EngineEvent) => event.kind === kind && events.push(event);
  new Context(Lists, { eager: true, listener }).eval(new Source("test", text));
  return events;
}

test.each([
  [
    "break, continue and a step",
    repeat(9, "(if (= i 1) (continue)) (if (= i 3) (break)) (print i)"),
    "0; 2",
  ],
  [
    "return from nested loops",
    `((fn f () ${repeat(3, repeat(3, "(if (= i 2) (return i))"))} 9))`,
    "2",
  ],
  ["a generated statement", "(for i 5 (unless (< i 2) (break)) (print i))", "0; 1"],
  ["a builtin", "((fn f (g) (g 1 2)) add)", "3"],
  ["no result", "(print ((fn f () (let x 1))))", "null"],
  ["shadowing", "(let x 1) (do (let x 2) (do (let x 3) (print x)) (print x)) x", "3; 2; 1"],
  [
    "closures share a variable, through a function that does not use it",
    `((fn f (n) (let add (fn a () (fn b () (set n (+ n 1))))) (let get (fn g () n))
       ((add)) (set n (+ n 10)) (print (get) n)) 1)`,
    "12 12",
  ],
  [
    "each iteration has its own variables",
    `(let f (fn f () 0))
     ${repeat(4, "(let g f) (let x i) (set f (fn f () (+ (g) x))) (set x (+ x 1))")} (f)`,
    "10",
  ],
  [
    "a local function calls itself",
    "(do (let f (fn f (n) (if (= n 5) (return n)) (+ 1 (f (+ n 1))))) (print (f 0)))",
    "10",
  ],
  [
    "a site meets more functions than it caches",
    `(let apply (fn apply (f) (f)))
     ${repeat(2, `(print ${[1, 2, 3, 4, 5, 6].map((n) => `(apply (fn f () (+ i ${n})))`).join(" ")})`)}`,
    "1 2 3 4 5 6; 2 3 4 5 6 7",
  ],
  [
    "a global changes under a hot loop",
    `(let step 1) (let sum 0) ${repeat(600, "(if (= i 500) (set step 2)) (set sum (+ sum step))")} sum`,
    "700",
  ],
  [
    "a handler gets a thrown value, or an error's message",
    "(catch ((fn f () (throw 7))) e (print ((fn g () e)))) (catch nowhere e (print e))",
    "7; test:1:62: nowhere is not defined",
  ],
  [
    "a finalizer runs on every way out",
    `(let f (fn f (n) ${repeat(
      1,
      "(finally (do (if (= n 0) (break)) (if (= n 1) (return 'r)) (if (= n 2) (throw 't))) (print n))",
    )} 'end)) ${repeat(4, "(catch (print (f i)) e (print e))")}`,
    "0; end; 1; r; 2; t; 3; end",
  ],
  ["a finalizer's jump wins", "((fn f () (finally (throw 1) (return 2))))", "2"],
  [
    "methods are inherited, and change under a hot loop",
    `(let A (class 'A)) (let B (class 'B A)) (let C (class 'C B)) (let sum 0)
     (method A 'm (fn m (x) x)) (method A 'self (fn self () this))
     ${repeat(
       600,
       `(if (= i 400) (method A 'm (fn m (x) 10))) (if (= i 500) (method B 'm (fn m (x) 100)))
        (set sum (+ sum (send C m 1)))`,
     )} (print sum (send A m 1) (send C self))`,
    "11400 10 <class C>",
  ],
  [
    "a site meets more classes than it caches",
    `(let A (class 'A)) (let sum 0) (method A 'm (fn m () 1))
     ${repeat(20, "(let B (class 'B A)) (let n i) (if (= 1 (% i 2)) (method B 'm (fn m () n))) (set sum (+ sum (send B m)))")} sum`,
    "110",
  ],
  [
    "a method that was missing is found once it is defined",
    `(let A (class 'A)) (let B (class 'B A))
     ${repeat(2, "(catch (print (send B m)) e (method A 'm (fn m () i)))")}`,
    "1",
  ],
  [
    "a loop over items, each in a variable of its own",
    `(let f (fn f () 0))
     (for x 9 (if (= x 1) (continue)) (if (= x 4) (break))
       (let g f) (set f (fn f () (+ (g) x))) (set x (+ x 10))) (f)`,
    "35",
  ],
  [
    "a default is evaluated once for each closure",
    `(let make (fn make (n) (let f (fn f (a (b once (set n (+ n 1))) (c once 7)) (print a b c n))) (set n 0) f))
     (let f (make 10)) (let g (make 20)) (f 1) (g 1) (f 1) (f 1 2) (g 1 2 3)`,
    "1 11 7 0; 1 21 7 0; 1 11 7 0; 1 2 7 0; 1 2 3 0",
  ],
  [
    "a default is evaluated by each call, and sees only the earlier parameters",
    `(let b 0) (let f (fn f (a (b each (set b (+ a b))) (c each (fn c () b))) (set b (+ b 100)) (c)))
     (print (f 1) (f 1) (f 1 5) b)`,
    "101 102 105 2",
  ],
  [
    "a method with a default keeps its receiver",
    "(let A (class 'A)) (method A 'm (fn m ((x once (+ 1 2))) (print this x))) (send A m)",
    "<class A> 3",
  ],
  [
    "a guest is suspended in a default",
    "(for x (generate (fn g () (yield ((fn f ((a once (yield 5)) (b each (yield 6))) (+ a b)))))) (print x))",
    "5; 6; 2",
  ],
  [
    "further arguments",
    `(let f (fn f (a (b once 2) ...) ${repeat(1, "(print a b (rest))")})) (f 1) (f 1 3 4 5)`,
    "1 2 ; 1 3 4,5",
  ],
  [
    "builtins with defaults or further arguments",
    "(print (next 1) (next 1 5) (list 1 2))",
    "2 6 1,2",
  ],
  [
    "a declared variable has no value until it is assigned, also in a closure or a later iteration",
    `(for i 2 (var x) (var y) (let get (fn get () y))
       (catch x e (print 'x)) (catch (get) e (print 'y)) (set x i) (set y 5) (print x (get)))`,
    "x; y; 0 5; x; y; 1 5",
  ],
  [
    "a name can stand for a global although a local has it",
    `(let x 1) (do (let x 2)
       ((fn f () (global x) (set x (+ x 10)) (print ((fn g () x))))) (do (global x) (print x)) (print x))`,
    "11; 11; 2",
  ],
  [
    "a handler throws on its own error, not one that it has caught meanwhile",
    "(catch (catch (throw 1) e (do (catch (throw 2) e (print e)) (set e 3) (rethrow))) e (print e))",
    "2; 1",
  ],
  ["a builtin method", "(send 3 plus 4)", "7"],
  [
    "a value that exports `call` is called at any site",
    `(let A (class 'A)) (let f (bind (fn m (x) (+ this x)) 10)) (method A 'm f)
     (print (f 1) (send A m 2) ((bind f 0) 3))`,
    "11 12 13",
  ],
  [
    "a guest is suspended in every part",
    `(let A (class 'A)) (method A 'm (fn m (a b) (+ a (+ b (yield 2)))))
     (for x (generate (fn g () (for i (+ 1 (yield 0))
       (let n i) (let bump (bind (fn bump () (set n (+ n (yield n)))) 0))
       (finally
         (catch (if (= i 0) (throw (bump)) (return (yield (send A m (yield 7) n))))
           e (do (yield (+ e 10)) (continue)))
         (yield (+ n 20))))))
       (print x))`,
    "0; 0; 11; 21; 7; 2; 3; 21",
  ],
])("%s", (_, text, expected) => expect(run(text)).toBe(expected));

test.each([
  ["(do (let x (+ x 1)))", "test:1:15: x is not defined"],
  ["(let f (fn f (a) a)) (f 1 2)", "test:1:22: f takes 1 argument, not 2"],
  ["((fn f (a (b once 1)) a))", "test:1:1: f takes at least 1 argument, not 0"],
  ["((fn f (a ...) a))", "test:1:1: f takes at least 1 argument, not 0"],
  ["(next 1 2 3)", "test:1:1: next takes at most 2 arguments, not 3"],
  ["(do (var x) x)", "test:1:13: x is not defined"],
  ["(catch (do (fail)) e (rethrow))", "test:1:12: it has failed"],
  ["(for i 2 ((fn f () (break))))", "test:1:11: f has a break outside any loop"],
  ["(continue)", "main has a continue outside any loop"],
  ["(throw (bind add 1))", "test:1:1: <Bound>"],
  ["(send (bind add 1) m)", "test:1:1: <Bound> has no method m"],
  ["((generate add))", "test:1:1: '(' does not work on <Continuation>"],
  ["(send 1 m)", "test:1:1: 1 has no method m"],
  ["(print) (throw 'up)", "test:1:9: up"],
  ["(1 2)", "test:1:1: '(' does not work on 1"],
  ["(print) (refuse 'a)", `test:1:9: 'refuse' does not work on "a"`],
  ["(print) (fail)", "test:1:9: it has failed"],
])("%s is an error", (text, message) => expect(() => run(text)).toThrow(message));

test("an error that is thrown on keeps its guest stack and its cause", () => {
  const cause = new Error("no");
  const context = createContext(Lists).set("host", () => {
    throw cause;
  });
  expect(() => context.eval("(catch ((fn f () (host))) e (rethrow))")).toThrow(
    expect.objectContaining({
      cause,
      guestStack: expect.arrayContaining([expect.objectContaining({ name: "f" })]),
    }),
  );
});

test("a language may allow any number of arguments, and undefined names", () => {
  const text = "(let f (fn f (a b) (print a b c))) (f 1) (f 1 2 3)";
  expect(run(text, LenientLists)).toBe("1 null nil; 1 2 nil");
  expect(run("((fn f (a (b once 2)) (print a b)))", LenientLists)).toBe("null 2");
});

test.each(MODES)("a guest awaits the host's functions and methods: %s", async (mode) => {
  const api = {
    base: 100,
    async offset(x: number) {
      return this.base + x;
    },
  };
  const context = createContext(Lists, { mode, strict: true });
  context.set("api", api).set("twice", async (x: number) => 2 * x);
  const text = `(let sum 0)
    (for x (generate (fn g () (for i 50 (finally (yield (twice i)) (yield (send api offset i))))))
      (set sum (+ sum x))) sum`;
  expect(await context.evalAsync(text)).toBe(8675);
  expect(() => context.eval("(send api constructor)")).toThrow("<host object> has no method");
});

test("a deep recursion runs again once its code has become a generator", () => {
  const text = "(let f (fn f (n) (if (= n 5000) (return 0)) (+ 1 (f (+ n 1))))) (f 0)";
  const target = new Context(Lists, { strict: true }).language.parse(new Source("test", text));
  expect([target.call([]), target.call([])]).toEqual([5000, 5000]);
});

test.each(["baseline", "compile-immediately"] as const)(
  "a function with many locals recurses deeply: %s",
  (mode) => {
    const names = Array.from({ length: 100 }, (_, index) => `v${index}`);
    const text = `(let f (fn f (n) (if (= n 0) (return 0))
      ${names.map((name, index) => `(let ${name} (+ n ${index}))`).join(" ")} (let sum (f (+ n minus)))
      ${names.map((name) => `(set sum (+ sum ${name}))`).join(" ")} sum))
      (for i 20 (f 2)) (f 2000)`;
    expect(createContext(Lists, { mode }).set("minus", -1).eval(text)).toBe(210_000_000);
  },
);

test("tools find a function at its own section", () => {
  const context = new Context(Lists);
  const places: string[] = [];
  context.instrumentation.attach("root", (root) => {
    if ((root as RootNode).name === "f") places.push(`${root.getSourceSection()}`);
    return undefined;
  });
  context.language.parse(new Source("test", "(fn f ()\n 1)"));
  expect(places).toEqual(["test:1:1"]);
});

test("a limit runs no handler and no finalizer", () => {
  let output = "";
  const context = new Context(Lists, { maxSteps: 100, io: { write: (text) => (output += text) } });
  const text = "(finally (catch (while (< 0 1) (do)) e (print 1)) (print 2))";
  expect(() => context.eval(new Source("test", text))).toThrow(LimitError);
  expect(output).toBe("");
});

test("globals, closures, calls and methods compile away", () => {
  const text = `(let A (class 'A)) (let B (class 'B A)) (let one 1) (let count 0)
    (method A 'm (fn m (f) (f one)))
    (let hot (fn hot (n) (set count (+ count 1)) (send B m (fn plus (x) (add x n)))))
    (hot 1) (hot 2)`;
  expect(testProgram(Lists, text).assertOptimized("hot")).toContain("return");
});

test("defaults and declared variables compile away", () => {
  const text = `(let hot (fn hot (n) (var x) (set x (next n))
    ((fn f ((a once x) (b each (+ a 1))) (+ a b))))) (hot 1) (hot 2)`;
  expect(testProgram(Lists, text).assertOptimized("hot")).not.toContain("new ");
});

test.each(MODES)("many short generators end, fail and overflow alike: %s", (mode) => {
  const text = `(let sum 0) (let down (fn down () (+ 1 (down))))
    (for i 300 (catch (for x (generate (fn g ()
      (if (= 0 (% i 3)) (return 0)) (if (= 1 (% i 7)) (throw 100)) (yield 1) (if (= i 299) (down))))
        (set sum (+ sum x))) e (set sum (+ sum e)))) sum`;
  expect(createContext(Lists, { mode }).eval(text)).toMatch(/^3071.*Stack overflow/);
});

test.each([
  ["a global that keeps changing", "(set other i)"],
  ["a method that keeps changing", "(method A 'm (fn m () 2))"],
  ["ever new classes", "(method (class 'B A) 'm (fn m () 2))"],
])("%s does not keep discarding code", (_, change) => {
  const text = `(let A (class 'A)) (let other 0) (method A 'm (fn m () 1))
    (let hot (fn hot () (+ other (send A m))))
    ${repeat(12, `${repeat(1100, "(hot)")} ${change}`)}`;
  const count = eventsOf(text, "compilation").length;
  expect(count).toBeGreaterThan(0);
  expect(count).toBeLessThan(12);
});

test.each([
  ["a type error", "(double add)"],
  ["a wrong number of arguments", "(double 1 2)"],
])("%s that is caught again and again stays in compiled code", (_, failure) => {
  const text = `(let sum 0) (for i 60000 (double i) (catch ${failure} e (set sum (+ sum 1))))
    (print sum (double 'a))`;
  expect(eventsOf(text, "exit").length).toBeLessThan(5);
  expect(run(text.replace("60000", "50"))).toBe("50 aa");
});

test("a generator that works long between its items is not compiled again and again", () => {
  const text = "(for x (generate (fn g () (for k 500 (for i 2500 i) (yield k)))) x)";
  expect(eventsOf(text, "compilation").length).toBeLessThan(8);
});

test("the inspector shows the variables in scope, never a cell, and can change them", () => {
  let output = "";
  const context = new Context(Lists, { io: { write: (text) => (output += text) } });
  const inspector = context.language.createInspector();
  const shown: string[][] = [];
  context.stack.exposeLocals();
  context.safepoints.add((node) => {
    if (node.getRoot()!.name !== "stop") return;
    const { location } = context.stack.activations()[1];
    const scopes = inspector.scopes(context.stack.frames()[1], location!);
    for (const { variables } of scopes) shown.push(variables.map((it) => `${it.name}=${it.value}`));
    for (const variable of scopes[1].variables) variable.set!(5);
  });
  const text = `(let stop (fn stop () 0))
    ((fn f (a b) (set a 1) ((fn g (c) (do (let gone 0)) (for k 1 (let d (+ a b)) (stop))) 3) (print a b)) 0 2)`;
  context.eval(new Source("test", text));
  expect(shown).toEqual([
    ["this=null", "c=3", "k=0", "d=3"],
    ["a=1", "b=2"],
  ]);
  expect(output).toBe("5 5\n");

  const variables = new Map([["x", 1]]);
  const snippet = inspector.parse(new Source("input", "(set x (+ x 1))"), ["x"], false);
  expect([snippet.run(variables), variables.get("x")]).toEqual([[2], 2]);
});

test("a child can be declared as a parameter, in a class that the generator has seen", () => {
  class Leaf extends Node {
    execute() {}
  }
  class Unseen extends Node {
    constructor(@Child readonly child: Node) {
      super();
    }
  }
  const [left, right] = [new Leaf(), new Leaf()];
  const [first, second] = new OperatorNode("+", left, right).getChildren();
  expect([first === left, second === right]).toEqual([true, true]);
  expect(() => new Unseen(left).getChildren()).toThrow(/Parameter 1 of Unseen.*perigord generate/);
});

test.each([
  ["calls in a row", "(let n x) (let bump (fn bump () (set n (+ n 1)))) (bump) (bump) n"],
  ["a loop over items", "(for i 5 (let n x) ((bind (fn bump () (set n (+ n i))) 0)) (set x n)) x"],
  ["a loop", `${repeat(5, "(let n x) ((fn bump () (set n (+ n 1)))) (set x n)")} x`],
])("a cell that only an inlined closure captures is not allocated, in %s", (_, body) => {
  const program = testProgram(Lists, `(let f (fn f (x) ${body})) ${repeat(50, "(f i)")}`);
  expect(program.assertOptimized("f")).not.toContain("new ");
});
