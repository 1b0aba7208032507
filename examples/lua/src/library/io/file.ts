import { detach, NeverInline, type Node } from "perigord";
import { parseNumber } from "../../runtime/numbers";
import type { LuaTable } from "../../runtime/table";
import { Userdata } from "../../runtime/values";
import { type Failure, failureOf } from "../system";
import { type Device, DiskFile, type Whence } from "./devices";

const SPACES = /[ \t-\r]*/y;
/** The beginnings of a numeral. As in C, reading goes on for as long as the text is one. */
const NUMERAL_START =
  /^[-+]?(?:0x[\da-f]*(?:\.[\da-f]*)?(?:p[-+]?\d*)?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d*)?|\.|i(?:nf?)?|n(?:an?)?)?$/i;
const MAX_NUMERAL_LENGTH = 1100;

/** A file as Lua sees it: a device, and what has been read ahead of the program. */
@NeverInline
export class LuaFile extends Userdata {
  isOpen = true;
  private ahead = "";
  private next = 0;

  constructor(
    readonly device: Device,
    metatable: LuaTable,
  ) {
    super();
    this.metatable = metatable;
  }

  /** Whether there is more to read. A time limit that stops a long read does so at `node`. */
  hasMore(node: Node): boolean {
    if (this.next < this.ahead.length) return true;
    this.ahead = this.device.read();
    this.next = 0;
    node.getContext().safepoints.charge(node, this.ahead.length >> 10);
    return this.ahead !== "";
  }

  readLine(node: Node): string | undefined {
    let line = "";
    while (this.hasMore(node)) {
      const end = this.ahead.indexOf("\n", this.next);
      line += this.take(end < 0 ? Infinity : end - this.next);
      if (end < 0) continue;
      this.next++;
      return line;
    }
    return line === "" ? undefined : line;
  }

  /** Fewer than `count` bytes only at the end of the file. */
  readBytes(node: Node, count: number): string {
    let text = "";
    while (text.length < count && this.hasMore(node)) text += this.take(count - text.length);
    node.getContext().safepoints.noteString(text);
    return text;
  }

  readNumber(node: Node): number | undefined {
    while (this.hasMore(node)) {
      SPACES.lastIndex = this.next;
      SPACES.test(this.ahead);
      this.next = SPACES.lastIndex;
      if (this.next < this.ahead.length) break;
    }
    let numeral = "";
    while (numeral.length < MAX_NUMERAL_LENGTH && this.hasMore(node)) {
      if (!NUMERAL_START.test(numeral + this.ahead[this.next])) break;
      numeral += this.ahead[this.next++];
    }
    return parseNumber(numeral) ?? parseNumber(numeral.replace(/[ep][-+]?$/i, ""));
  }

  write(text: string): true | Failure {
    const { device } = this;
    try {
      if (this.next < this.ahead.length && device instanceof DiskFile) this.seek("cur", 0);
      device.write(text);
      if (device.buffering === "full") return true;
      if (device.buffering === "no" || text.includes("\n")) device.flush();
      return true;
    } catch (error) {
      return failureOf(error);
    }
  }

  seek(whence: Whence, offset: number): number {
    const unread = whence === "cur" ? this.ahead.length - this.next : 0;
    const position = this.device.seek(whence, offset - unread);
    [this.ahead, this.next] = ["", 0];
    return position;
  }

  private take(count: number): string {
    const start = this.next;
    this.next = Math.min(start + count, this.ahead.length);
    return detach(this.ahead.slice(start, this.next), this.ahead.length);
  }
}
