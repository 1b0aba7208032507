import { type Context, NeverInline } from "perigord";
import type { LuaTable } from "../../runtime/table";
import { attempt, type Failure, failureOf, systemError } from "../system";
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
  private readonly files = new Set<LuaFile>();
  private readonly unflushed = new Set<Device>();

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
      return this.add(
        new DiskFile(
          path,
          mode.includes("+") ? `${mode[0]}+` : mode[0],
          this.unflushed,
          this.context,
        ),
      );
    }, path);
  }

  openCommand(command: string, mode: string): LuaFile | Failure {
    if (mode !== "r" && mode !== "w") return failureOf(systemError("EINVAL"), command);
    this.flushAll();
    this.stdout.device.flush();
    return this.add(new (mode === "r" ? CommandOutput : CommandInput)(this.context, command));
  }

  close(file: LuaFile): true | Failure | readonly [undefined, string] {
    if (file.device instanceof StandardStream) return [undefined, "cannot close standard file"];
    file.isOpen = false;
    this.files.delete(file);
    return attempt(() => (file.device.close(), true as const));
  }

  /**
   * Programs count on the collector to close a file that they drop, and no collector does here.
   * So what they wrote is put on the disk before anything else may look there.
   */
  flushAll(): void {
    for (const device of this.unflushed) attempt(() => device.flush());
  }

  closeAll(): void {
    for (const file of this.files) this.close(file);
  }

  private add(device: Device): LuaFile {
    const file = new LuaFile(device, this.metatable);
    this.files.add(file);
    return file;
  }
}
