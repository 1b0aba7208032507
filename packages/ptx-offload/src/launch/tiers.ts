import { Refusal } from "perigord/ptx-offload/loops";
import { isHostStackOverflow } from "perigord/runtime/internal";
import { Device } from "../device/device";
import type { Driver } from "../device/driver";
import { Threads } from "../threads/threads";

/** The places where kernels run, shared by all loops. */
export class Tiers {
  readonly threads = new Threads();
  private opened: Device | Refusal | undefined = undefined;

  constructor(private readonly openDriver: () => Driver) {}

  /** Opening takes a good part of a second, so it waits until a loop asks. */
  get isUntried(): boolean {
    return this.opened === undefined;
  }

  get holdsArrays(): boolean {
    return this.opened instanceof Device && !this.opened.residency.isEmpty;
  }

  /** The GPU, or why there is none to use. */
  device(): Device | Refusal {
    try {
      this.opened ??= new Device(this.openDriver());
    } catch (error) {
      if (isHostStackOverflow(error)) throw error;
      this.opened = new Refusal(`no GPU: ${(error as Error).message}`);
    }
    return (this.opened instanceof Device && this.opened.failure) || this.opened;
  }
}
