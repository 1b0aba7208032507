import { type Context, NeverInline, reserveStack } from "perigord";
import type { LuaTable } from "../../runtime/table";
import { attempt, type Failure, failureOf, systemError } from "../system";
import { Descriptor, Descriptors } from "./descriptors";
import {
  CommandInput,
  CommandOutput,
  type Device,
  DiskFile,
  StandardError,
  StandardInput,
  StandardOutput,
  StandardStream,
} from "./devices";
import { LuaFile } from "./file";

/** The files of one context. */
@NeverInline
export class OpenFiles {
  readonly stdin: LuaFile;
  readonly stdout: LuaFile;
  readonly stderr: LuaFile;
  /** The files that `io.read` and `io.write` use. */
  input: LuaFile;
  output: LuaFile;
  readonly descriptors = new Descriptors();
  /** Only what still has work to do is listed, so that a file that is dropped can be collected. */
  private readonly unflushed = new Set<DiskFile>();
  private readonly commands = new Set<Device>();

  constructor(
    private readonly context: Context,
    private readonly metatable: LuaTable,
  ) {
    const { io } = context;
    this.input = this.stdin = new LuaFile(new StandardInput(io), metatable);
    this.output = this.stdout = new LuaFile(new StandardOutput(io), metatable);
    this.stderr = new LuaFile(new StandardError(io), metatable);
  }

  open(path: string, mode: string): LuaFile | Failure {
    return attempt(() => {
      if (!/^[rwa]/.test(mode)) throw systemError("EINVAL");
      this.flushAll();
      const access = mode.includes("+") ? `${mode[0]}+` : mode[0];
      const descriptor = new Descriptor(this.descriptors, this.context, path, access);
      const device = new DiskFile(descriptor, access, this.unflushed, this.context);
      return new LuaFile(device, this.metatable);
    }, path);
  }

  openCommand(command: string, mode: string): LuaFile | Failure {
    if (mode !== "r" && mode !== "w") return failureOf(systemError("EINVAL"), command);
    this.flushAll();
    this.stdout.device.flush();
    const device = new (mode === "r" ? CommandOutput : CommandInput)(this.context, command);
    if (mode === "w") this.commands.add(device);
    return new LuaFile(device, this.metatable);
  }

  close(file: LuaFile): true | Failure | readonly [undefined, string] {
    if (file.device instanceof StandardStream) return [undefined, "cannot close standard file"];
    // An overflow from here on would leave a closed file unflushed.
    reserveStack();
    file.isOpen = false;
    this.commands.delete(file.device);
    return attempt(() => (file.device.close(), true as const));
  }

  /**
   * Programs count on the collector to close a file that they drop, and no collector does here.
   * So what they wrote is put on the disk before anything else may look there.
   */
  flushAll(): void {
    for (const device of [...this.unflushed]) device.flushQuietly();
  }

  closeAll(): void {
    for (const device of [...this.unflushed, ...this.commands]) attempt(() => device.close());
    this.descriptors.closeAll();
  }
}
