/**
 * The printer's output, before it has any structure: a flat list of statements, jumps and labels.
 *
 * A path through the program is either at the end of the listing, or waits behind some jumps that
 * have no label yet. A label is placed only when the path needs to print more than fits inside its
 * jump. So a path that prints nothing, as one does that only returns a constant from an inlined
 * method, costs nothing: its jumps go straight to wherever it next does something.
 */

export type LineKind = "statement" | "jump" | "label" | "loop" | "end of loop";

/** What an assignment writes. If nothing reads it, an assignment without effects is left out. */
export interface Destination {
  readonly isUsed: boolean;
}

/** All lines have all fields, which keeps the code that handles them monomorphic. */
export class Line {
  /** A jump's condition and its negation. Both are empty if it has none. */
  condition = "";
  negation = "";
  /** What a jump does on its way. */
  body: Line[] | undefined = undefined;
  /** A label or a loop. A jump has none if its body leaves the function. */
  target: Line | undefined = undefined;
  destination: Destination | undefined = undefined;

  /** The `text` of a jump is a statement. If it has one, it jumps when that statement throws. */
  constructor(
    readonly kind: LineKind,
    public text: string = "",
  ) {}
}

/** Where a path is in the listing. */
export interface Cursor {
  /** The jumps that lead to it. There are none if it is at the end of the listing. */
  jumps: Line[];
}

export class Listing {
  readonly lines: Line[] = [];
  /** Counts statements and tests, as a measure of the code's size. */
  size = 0;

  /** `last` is the path that runs off the end of the listing, if any does. */
  constructor(private last: Cursor | undefined) {}

  statement(cursor: Cursor, text: string, destination?: Destination): Line {
    const line = new Line("statement", text);
    line.destination = destination;
    if (text !== "") this.size++;
    if (cursor.jumps.length === 1) {
      (cursor.jumps[0].body ??= []).push(line);
    } else {
      this.moveToEnd(cursor);
      this.lines.push(line);
    }
    return line;
  }

  /** Prints a statement that leaves the function, and so ends the path. */
  finish(cursor: Cursor, text: string): void {
    this.statement(cursor, text);
    if (this.last === cursor) this.last = undefined;
  }

  /** `cursor` goes on where the condition holds, and `other` where it does not. */
  branch(cursor: Cursor, other: Cursor, condition: string, negation: string): void {
    this.moveToEnd(cursor);
    const jump = this.addJump();
    jump.condition = condition;
    jump.negation = negation;
    cursor.jumps = [jump];
    other.jumps = [this.addJump()];
    this.last = undefined;
    this.size++;
  }

  /** `caught` goes on where the statement has thrown. */
  attempt(cursor: Cursor, caught: Cursor, text: string): void {
    this.moveToEnd(cursor);
    caught.jumps = [this.addJump(text)];
    this.size++;
  }

  /** Ends a path, whose jumps lead to `cursor` from now on. */
  join(cursor: Cursor, other: Cursor): void {
    if (this.last === cursor || this.last === other) this.leaveEnd();
    for (const jump of other.jumps) cursor.jumps.push(jump);
  }

  /** Ends a path, and gives its jumps. */
  detach(cursor: Cursor): Line[] {
    if (this.last === cursor) this.leaveEnd();
    return cursor.jumps;
  }

  beginLoop(cursor: Cursor): Line {
    this.moveToEnd(cursor);
    const loop = new Line("loop");
    this.lines.push(loop);
    return loop;
  }

  /** `repeating` is the path that starts the next iteration, if any does. */
  endLoop(loop: Line, repeating: Cursor | undefined): void {
    if (repeating === undefined) this.leaveEnd();
    else this.moveToEnd(repeating);
    const end = new Line("end of loop");
    end.target = loop;
    this.lines.push(end);
    this.last = undefined;
  }

  private addJump(text?: string): Line {
    const jump = new Line("jump", text);
    this.lines.push(jump);
    return jump;
  }

  private leaveEnd(): void {
    if (this.last !== undefined) this.last.jumps = [this.addJump()];
    this.last = undefined;
  }

  private moveToEnd(cursor: Cursor): void {
    if (this.last === cursor) return;
    this.leaveEnd();
    const { jumps } = cursor;
    const dropped = this.dropJumpToEnd(jumps);
    if (jumps.length > (dropped === undefined ? 0 : 1)) {
      const label = new Line("label");
      for (const jump of jumps) jump.target = label;
      this.lines.push(label);
    }
    cursor.jumps = [];
    this.last = cursor;
  }

  /** If one of the jumps need not jump to get to the end of the listing, removes and gives it. */
  private dropJumpToEnd(jumps: readonly Line[]): Line | undefined {
    const { lines } = this;
    const final = lines[lines.length - 1];
    if (final.kind !== "jump" || final.condition !== "" || final.text !== "") return undefined;
    const before = lines[lines.length - 2];
    const dropped = jumps.lastIndexOf(final) >= 0 ? final : before;
    if (dropped !== final) {
      // `if (c) goto here; goto elsewhere;` becomes `if (!c) goto elsewhere;`
      if (before === undefined || before.condition === "" || jumps.lastIndexOf(before) < 0) return;
      final.condition = before.negation;
      final.negation = before.condition;
      lines[lines.length - 2] = final;
    }
    lines.pop();
    if (dropped.body !== undefined) for (const line of dropped.body) lines.push(line);
    return dropped;
  }
}
