/**
 * Runs the PTX that Perigord emits, with the meaning that the PTX ISA gives it: conversions
 * saturate and take NaN to the least integer, shift counts clamp, `min` drops a NaN. It knows no
 * instruction that a GPU could fuse or approximate, and no signed division, whose rounding is left
 * open. It checks values only, and says nothing about a real driver, memory order or speed.
 *
 * 32-bit registers hold signed numbers, and 64-bit ones signed bigints.
 */
/* eslint-disable @typescript-eslint/no-explicit-any -- Registers hold values of several types. */

/** Finds the memory at an address, or throws. */
export type Memory = (address: bigint, size: number) => [view: DataView, offset: number];

type Read = (registers: any[]) => any;
/** Returns the next instruction's index, if it is not the following one. */
type Step = (registers: any[]) => number | void;

const s64 = (value: bigint) => BigInt.asIntN(64, value);
const u64 = (value: bigint) => BigInt.asUintN(64, value);
const { abs, floor, ceil, trunc, fround, imul, min, max, sqrt } = Math;
const scratch = new DataView(new ArrayBuffer(8));
const isNaN = (a: number) => a !== a;
const same = (a: any) => a;

function toBits(value: number) {
  scratch.setFloat64(0, value);
  return scratch.getBigInt64(0);
}

function fromBits(bits: bigint) {
  scratch.setBigInt64(0, bits);
  return scratch.getFloat64(0);
}

/** PTX leaves a division by zero undefined, so no kernel may come to one. */
function divisor<T extends number | bigint>(value: T): T {
  if (Number(value) === 0) throw new Error("a division by zero");
  return value;
}

function saturate(a: number) {
  if (isNaN(a) || a <= -(2 ** 63)) return -(2n ** 63n);
  return a >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(trunc(a));
}

const FUNCTIONS: Record<string, (a: any, b: any, c: any) => any> = {
  "mov.pred": Boolean,
  "mov.u32": same,
  "mov.f64": same,
  "mov.s32": same,
  "mov.s64": same,
  "mov.b64": (a) => (typeof a === "number" ? toBits(a) : fromBits(a)),
  "cvta.to.global.u64": same,
  "not.pred": (a) => !a,
  "and.pred": (a, b) => a && b,
  "or.pred": (a, b) => a || b,
  "xor.pred": (a, b) => a !== b,
  "selp.b32": (a, b, c) => (c ? a : b),
  "selp.b64": (a, b, c) => (c ? a : b),
  "selp.f64": (a, b, c) => (c ? a : b),
  "not.b32": (a) => ~a,
  "and.b32": (a, b) => a & b,
  "or.b32": (a, b) => a | b,
  "xor.b32": (a, b) => a ^ b,
  "shl.b32": (a, b) => (b >>> 0 > 31 ? 0 : a << b),
  "shr.s32": (a, b) => a >> min(b >>> 0, 31),
  "shr.u32": (a, b) => (b >>> 0 > 31 ? 0 : (a >>> b) | 0),
  "sub.s32": (a, b) => (a - b) | 0,
  "mul.lo.s32": imul,
  "add.s32": (a, b) => (a + b) | 0,
  "mad.lo.s32": (a, b, c) => (imul(a, b) + c) | 0,
  "mul.wide.s32": (a, b) => BigInt(a) * BigInt(b),
  "div.u32": (a, b) => ((a >>> 0) / divisor(b >>> 0)) | 0,
  "rem.u32": (a, b) => ((a >>> 0) % divisor(b >>> 0)) | 0,
  "neg.s32": (a) => -a | 0,
  "abs.s32": (a) => abs(a) | 0,
  "min.s32": (a, b) => min(a, b),
  "max.s32": (a, b) => max(a, b),
  "popc.b32": (a) => (a >>> 0).toString(2).replaceAll("0", "").length,
  "and.b64": (a, b) => a & b,
  "xor.b64": (a, b) => a ^ b,
  "shl.b64": (a: bigint, b: bigint) => s64(a << b),
  "div.u64": (a, b) => s64(u64(a) / divisor(u64(b))),
  "add.s64": (a, b) => s64(a + b),
  "sub.s64": (a: bigint, b: bigint) => s64(a - b),
  "mul.lo.s64": (a: bigint, b: bigint) => s64(a * b),
  "mul.hi.s64": (a: bigint, b: bigint) => (a * b) >> 64n,
  "rem.u64": (a, b) => s64(u64(a) % divisor(u64(b))),
  "shr.s64": (a, b) => a >> b,
  "neg.s64": (a: bigint) => s64(-a),
  "abs.s64": (a: bigint) => s64(a < 0n ? -a : a),
  "min.s64": (a, b) => (a < b ? a : b),
  "max.s64": (a, b) => (a > b ? a : b),
  "add.rn.f64": (a, b) => a + b,
  "sub.rn.f64": (a, b) => a - b,
  "mul.rn.f64": (a, b) => a * b,
  "div.rn.f64": (a, b) => a / b,
  "sqrt.rn.f64": sqrt,
  "neg.f64": (a) => -a,
  "abs.f64": abs,
  "min.f64": (a, b) => (isNaN(a) ? b : isNaN(b) ? a : min(a, b)),
  "max.f64": (a, b) => (isNaN(a) ? b : isNaN(b) ? a : max(a, b)),
  "copysign.f64": (a, b) => (toBits(a) < 0n ? -abs(b) : abs(b)),
  "cvt.rzi.f64.f64": trunc,
  "cvt.rmi.f64.f64": floor,
  "cvt.rpi.f64.f64": ceil,
  "cvt.rn.f32.f64": fround,
  "cvt.f64.f32": same,
  "cvt.rzi.s64.f64": saturate,
  "cvt.rzi.s32.f64": (a) =>
    isNaN(a) ? -(2 ** 31) : min(max(trunc(a), -(2 ** 31)), 2 ** 31 - 1) | 0,
  "cvt.rn.f64.s32": same,
  "cvt.rn.f64.s64": Number,
  "cvt.s64.s32": BigInt,
  "cvt.u64.u32": (a) => BigInt(a >>> 0),
  "cvt.u32.u64": (a) => Number(BigInt.asIntN(32, a)),
  "setp.nan.f64": (a, b) => isNaN(a) || isNaN(b),
};

const COMPARISONS: Record<string, (a: any, b: any) => boolean> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a < b || a > b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

for (const [name, holds] of Object.entries(COMPARISONS)) {
  for (const type of ["s32", "s64", "f64"]) FUNCTIONS[`setp.${name}.${type}`] = holds;
  FUNCTIONS[`setp.${name}.u32`] = (a, b) => holds(a >>> 0, b >>> 0);
  FUNCTIONS[`setp.${name}.u64`] = (a, b) => holds(u64(a), u64(b));
  FUNCTIONS[`setp.${name}u.f64`] = (a, b) => isNaN(a) || isNaN(b) || holds(a, b);
}

const ACCESSES = {
  f64: { size: 8, get: "getFloat64", set: "setFloat64" },
  f32: { size: 4, get: "getFloat32", set: "setFloat32" },
  s32: { size: 4, get: "getInt32", set: "setInt32" },
  s64: { size: 8, get: "getBigInt64", set: "setBigInt64" },
  u64: { size: 8, get: "getBigInt64", set: "setBigInt64" },
} as const;

export class PtxProgram {
  readonly entry: string;
  private readonly parameterNames: string[];
  private readonly slots = new Map(
    ["tid", "ctaid", "ntid", "nctaid"]
      .flatMap((name) => [..."xyz"].map((axis) => `%${name}.${axis}`))
      .map((name, slot) => [name, slot]),
  );
  private readonly labels = new Map<string, number>();
  /** The size of each local array, in the order of their declarations. */
  private readonly locals = new Map<string, number>();
  private readonly steps: Step[];
  private parameters: BigInt64Array = new BigInt64Array();

  constructor(
    ptx: string,
    private readonly memory: Memory,
  ) {
    const [, entry, parameters, body] = /\.entry (\w+)\(([^)]*)\)\s*\{([^}]*)\}/.exec(ptx)!;
    this.entry = entry;
    this.parameterNames = [...parameters.matchAll(/\.param \.b64 (\w+)/g)].map(([, name]) => name);
    const instructions: string[] = [];
    for (const line of body.split("\n").map((text) => text.trim())) {
      const local = /^\.local .* (\w+)\[(\d+)\];$/.exec(line);
      if (local !== null) this.locals.set(local[1], Number(local[2]));
      else if (line.endsWith(":")) this.labels.set(line.slice(0, -1), instructions.length);
      else if (line !== "" && !line.startsWith(".reg")) instructions.push(line);
    }
    this.steps = instructions.map((line) => this.decode(line));
  }

  /**
   * Runs odd threads upward and then even ones downward, so that any reliance on order shows. Each
   * gets a turn of limited length, as one may be waiting to hear that another has failed.
   */
  run(grid: number[], block: number[], parameters: BigInt64Array) {
    if (parameters.length !== this.parameterNames.length) throw new Error("wrong parameter count");
    const threads = block[0] * block[1] * block[2];
    const isLegal = threads <= 1024 && block[2] <= 64 && max(grid[1], grid[2]) <= 65_535;
    if (!isLegal || min(...grid, ...block) < 1) throw new Error("illegal launch dimensions");
    this.parameters = parameters;
    const all = Array.from({ length: grid[0] * grid[1] * grid[2] * threads }, (_, index) => index);
    const order = [...all.filter((t) => t % 2), ...all.filter((t) => !(t % 2)).reverse()];
    const queue = order.map((index) => {
      const place = [...block, ...grid].map((size) => {
        const digit = index % size;
        index = floor(index / size);
        return digit;
      });
      return { registers: [...place, ...block, ...grid], next: 0 };
    });
    for (const thread of queue) {
      const { registers } = thread;
      for (let turn = 20_000; turn > 0 && thread.next >= 0; turn--) {
        thread.next = this.steps[thread.next](registers) ?? thread.next + 1;
      }
      if (thread.next >= 0) queue.push(thread);
    }
  }

  private decode(line: string): Step {
    const [, negation, guard, opcode, rest] = /^(?:@(!?)(\S+) )?([\w.]+) ?(.*);$/.exec(line)!;
    const step = this.decodeUnguarded(opcode, rest.split(", "));
    if (guard === undefined) return step;
    const read = this.operand(guard, "pred");
    return (registers) => (read(registers) === !negation ? step(registers) : undefined);
  }

  private decodeUnguarded(opcode: string, [first, ...others]: string[]): Step {
    const type = opcode.split(".").at(-1)!;
    if (opcode === "ret") return () => -1;
    if (opcode === "bra") {
      const target = this.labels.get(first);
      if (target === undefined) throw new Error(`no label ${first}`);
      return () => target;
    }
    if (opcode === "mov.u64") {
      // A thread's own memory starts dirty. Its address is the slot that holds it.
      const [target, home] = [this.slot(first), this.slot(others[0])];
      return (registers) => {
        const bytes = new Uint8Array(this.locals.get(others[0])!).fill(0xa5);
        [registers[home], registers[target]] = [new DataView(bytes.buffer), BigInt(home) << 32n];
      };
    }
    if (/^(ld|st)\.local/.test(opcode)) {
      const { get, set } = ACCESSES[type as keyof typeof ACCESSES];
      const isLoad = opcode.startsWith("ld");
      const address = this.operand(isLoad ? others[0] : first, "u64");
      const [target, value] = [this.slot(first), this.operand(others[0], type)];
      return (registers) => {
        const view: DataView = registers[Number(address(registers) >> 32n)];
        const offset = Number(address(registers) & 0xffffffffn);
        if (isLoad) registers[target] = view[get](offset, true);
        else view[set](offset, value(registers) as never, true);
      };
    }
    if (/^(st|red)\.global/.test(opcode)) {
      const { size, get, set } = ACCESSES[type as keyof typeof ACCESSES];
      const [address, value] = [this.operand(first, "u64"), this.operand(others[0], type)];
      const fold = FUNCTIONS[opcode.replace("red.global.", "").replace("u64", "s64")];
      const store = opcode.startsWith("st") ? (_: any, b: any) => b : fold;
      return (registers) => {
        const [view, offset] = this.memory(address(registers), size);
        view[set](offset, store(view[get](offset, true), value(registers), 0) as never, true);
      };
    }
    const [target, compute] = [this.slot(first), this.expression(opcode, type, others)];
    return (registers) => void (registers[target] = compute(registers));
  }

  private expression(opcode: string, type: string, operands: string[]): Read {
    if (opcode.startsWith("ld.param")) {
      const index = this.parameterNames.indexOf(operands[0].slice(1, -1));
      const convert = { f64: fromBits, s32: FUNCTIONS["cvt.u32.u64"] }[type] ?? same;
      return () => convert(this.parameters[index], 0, 0);
    }
    const [a, b, c] = operands.map((text) => this.operand(text, type));
    if (/^ld\.(volatile\.)?global/.test(opcode)) {
      const { size, get } = ACCESSES[type as keyof typeof ACCESSES];
      return (registers) => {
        const [view, offset] = this.memory(a(registers), size);
        return view[get](offset, true);
      };
    }
    const apply = FUNCTIONS[opcode];
    if (apply === undefined) throw new Error(`unknown instruction ${opcode}`);
    return (registers) => apply(a(registers), b?.(registers), c?.(registers));
  }

  private operand(text: string, type: string): Read {
    const name = text.replace(/^\[(.*)\]$/, "$1");
    if (name.startsWith("%")) {
      const slot = this.slot(name);
      return (registers) => {
        if (registers[slot] === undefined) throw new Error(`${name} is read before it is set`);
        return registers[slot];
      };
    }
    const integer = () => (type.endsWith("64") ? s64(BigInt(text)) : Number(text) | 0);
    const value = text.startsWith("0d") ? fromBits(s64(BigInt(`0x${text.slice(2)}`))) : integer();
    return () => value;
  }

  private slot(register: string) {
    if (!this.slots.has(register)) this.slots.set(register, this.slots.size);
    return this.slots.get(register)!;
  }
}
