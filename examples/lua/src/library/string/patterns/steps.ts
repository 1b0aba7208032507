/**
 * Turns a pattern into a chain of steps. A Lua pattern has no alternatives and repeats only single
 * bytes, so the chain has no branches, and the captures are known before anything is matched.
 *
 *     (%a+)=.-;     Mark 0, Byte %a, Run %a, Mark 1, Literal "=", Lazy ., Literal ";", Accept
 *
 * A pass from the end then gives each step the set of bytes at which it can succeed. That finds
 * the repetitions that never gain by giving a byte back (no letter is "="), which become a `Run`,
 * and lets the others try the rest of the pattern only where it has a chance (at a ";").
 */
import {
  ANY_BYTE,
  areDisjoint,
  bracketSet,
  type ByteSet,
  classSet,
  END,
  EVERYTHING,
  ONLY_END,
  singleSet,
  union,
} from "./byte-sets";

export enum Op {
  /** `text`, exactly. */
  Literal,
  /** One byte of `set`. */
  Byte,
  /** All the bytes of `set` that there are, for good. */
  Run,
  Greedy,
  Lazy,
  Optional,
  /** Notes the position in `slot`: capture `n` starts at slot `2n`, and ends at `2n + 1`. */
  Mark,
  /** `%b`, with the two bytes of `text`. */
  Balanced,
  Frontier,
  /** `%1`, for the capture that starts at `slot`. */
  Again,
  End,
  Accept,
  /** Raises the error `text`. As in PUC Lua, a mistake counts only once a match gets to it. */
  Malformed,
}

export class Step {
  next: Step = this;
  /** Where this step and those after it may succeed. */
  first: ByteSet = EVERYTHING;

  constructor(
    public op: Op,
    readonly set: ByteSet = EVERYTHING,
    public text = "",
    readonly slot = 0,
  ) {}
}

export type CaptureKind = "text" | "position" | "unfinished";

const MAX_CAPTURES = 32;

/** `text` is the pattern without its anchor. The last of the steps is `Accept` or `Malformed`. */
export function parseSteps(text: string): { steps: Step[]; captures: CaptureKind[] } {
  const parser = new StepParser(text);
  parser.parse();
  link(parser.steps);
  return parser;
}

class StepParser {
  readonly steps: Step[] = [];
  readonly captures: CaptureKind[] = [];
  private position = 0;

  constructor(private readonly text: string) {}

  parse(): void {
    let mistake: string | undefined;
    while (mistake === undefined && this.position < this.text.length) mistake = this.item();
    this.steps.push(
      new Step(mistake === undefined ? Op.Accept : Op.Malformed, EVERYTHING, mistake),
    );
  }

  /** This method and those below it add steps, or else say what is wrong. */
  private item(): string | undefined {
    const char = this.text[this.position++];
    if (char === "(") return this.open();
    if (char === ")") return this.close();
    if (char === "%") return this.escape();
    if (char === "[") return this.brackets((set) => this.repeat(set));
    if (char === ".") return this.repeat(ANY_BYTE);
    if (char === "$" && this.position === this.text.length) return this.add(Op.End, ONLY_END);
    return this.repeat(singleSet(char), char);
  }

  private add(op: Op, set?: ByteSet, text?: string, slot?: number): undefined {
    this.steps.push(new Step(op, set, text, slot));
  }

  private open(): string | undefined {
    if (this.captures.length === MAX_CAPTURES) return "too many captures";
    const slot = 2 * this.captures.length;
    const isPosition = this.text[this.position] === ")";
    if (isPosition) this.position++;
    this.captures.push(isPosition ? "position" : "unfinished");
    return this.add(Op.Mark, EVERYTHING, "", slot);
  }

  private close(): string | undefined {
    const capture = this.captures.lastIndexOf("unfinished");
    if (capture < 0) return "invalid pattern capture";
    this.captures[capture] = "text";
    return this.add(Op.Mark, EVERYTHING, "", 2 * capture + 1);
  }

  private escape(): string | undefined {
    const { text } = this;
    if (this.position === text.length) return "malformed pattern (ends with '%')";
    const char = text[this.position++];
    if (char === "b") {
      const pair = text.slice(this.position, (this.position += 2));
      return pair.length < 2
        ? "unbalanced pattern"
        : this.add(Op.Balanced, singleSet(pair[0]), pair);
    }
    if (char === "f") {
      if (text[this.position++] !== "[") return "missing '[' after '%f' in pattern";
      // To a frontier, the end of the subject looks like a zero byte.
      return this.brackets((set) => this.add(Op.Frontier, set.fill(set[0], END)));
    }
    if (char >= "0" && char <= "9") return this.again(Number(char) - 1);
    const set = classSet(char);
    return set === undefined ? this.repeat(singleSet(char), char) : this.repeat(set);
  }

  private again(capture: number): string | undefined {
    const kind = this.captures[capture];
    if (kind === "text") return this.add(Op.Again, EVERYTHING, "", 2 * capture);
    // A position is no text, so nothing repeats it.
    return kind === "position" ? this.add(Op.Byte, bracketSet("")) : "invalid capture index";
  }

  private brackets(use: (set: ByteSet) => undefined): string | undefined {
    const { text, position: start } = this;
    let end = text[start] === "^" ? start + 1 : start;
    // The first member may be a "]".
    do end += text[end] === "%" ? 2 : 1;
    while (end < text.length && text[end] !== "]");
    if (end >= text.length) return "malformed pattern (missing ']')";
    this.position = end + 1;
    return use(bracketSet(text.slice(start, end)));
  }

  /** `char` is the only member of the set, if it has only one. */
  private repeat(set: ByteSet, char?: string): undefined {
    const suffix = this.text[this.position];
    if (suffix !== "*" && suffix !== "+" && suffix !== "-" && suffix !== "?") {
      return char === undefined ? this.add(Op.Byte, set) : this.literal(set, char);
    }
    this.position++;
    if (suffix === "+") this.add(Op.Byte, set);
    return this.add(suffix === "-" ? Op.Lazy : suffix === "?" ? Op.Optional : Op.Greedy, set);
  }

  private literal(set: ByteSet, char: string): undefined {
    const last = this.steps.at(-1);
    if (last?.op === Op.Literal) last.text += char;
    else this.add(Op.Literal, set, char);
  }
}

function link(steps: readonly Step[]): void {
  let restCannotFail = steps[steps.length - 1].op === Op.Accept;
  for (let index = steps.length - 2; index >= 0; index--) {
    const step = steps[index];
    const { first } = (step.next = steps[index + 1]);
    if (step.op === Op.Mark) {
      step.first = first;
    } else if (step.op === Op.Greedy || step.op === Op.Lazy || step.op === Op.Optional) {
      step.first = union(step.set, first);
      const takesAll = step.op === Op.Greedy && restCannotFail;
      if (takesAll || (step.op !== Op.Optional && areDisjoint(step.set, first))) step.op = Op.Run;
    } else {
      step.first = step.set;
      restCannotFail = false;
    }
  }
}
