import { Refusal } from "perigord/ptx-offload/loops";
import { isHostStackOverflow, type NumericArray } from "perigord/runtime/internal";
import type { Plan } from "../program/plan";
import {
  type Attempt,
  bufferLengths,
  byteLengthOf,
  type Client,
  memoized,
  NO_FAILURE,
  type Tier,
} from "../program/tier";
import {
  blankAnswers,
  ENTRY,
  geometryOf,
  maxRows,
  packArguments,
  readOutput,
} from "../ptx/convention";
import { emitPtx, LEAST_REQUIREMENTS, requirementsOf } from "../ptx/emit-ptx";
import { codeOf, type DeviceFacts, download, type Driver, PASSING_ERRORS, upload } from "./driver";
import { addressOf, Residency, type Resident } from "./residency";
import { WatchdogBudget } from "./watchdog";

const MAX_MODULES = 64;
/** The rest is for backups, and for other users of the device. */
const SHARE_OF_MEMORY = 0.5;
/** In operations. It bounds what a failure wastes, and how long other users of the GPU wait. */
const WORK_PER_LAUNCH = 2 ** 37;
/** Fewer would leave part of a large GPU idle. */
const THREADS_PER_LAUNCH = 2 ** 18;

export const ptxFor = memoized(emitPtx);

interface Module {
  readonly handle: bigint;
  readonly budget: WatchdogBudget;
}

/** Runs kernels on a GPU. */
export class Device implements Tier {
  readonly name = "gpu";
  readonly dimensions = 3;
  readonly warmUp = 100;
  readonly costPerByte = 0.5e-6;
  /** Why it is out of use. Most CUDA errors last until the process ends, so this does too. */
  failure: Refusal | undefined = undefined;
  readonly residency: Residency;
  private readonly facts: DeviceFacts;
  /** By their PTX, the least recently used first. */
  private readonly modules = new Map<string, Module>();
  /** Holds a launch's answers, terms and records, and then the old contents of what it may write. */
  private scratch: { readonly address: bigint; readonly byteLength: number } | undefined;

  constructor(private readonly driver: Driver) {
    this.facts = driver.describe();
    const { name, architecture, freeBytes } = this.facts;
    if (architecture < LEAST_REQUIREMENTS.architecture) throw new Error(`the ${name} is too old`);
    this.residency = new Residency(driver, freeBytes * SHARE_OF_MEMORY, (error, { client }) =>
      client.onFailure(this.fail(error)),
    );
  }

  holds(array: NumericArray): boolean {
    return this.residency.holds(array);
  }

  rowsFor({ kernel: { counts }, program, workPerRow }: Plan): number {
    const threadsPerRow = counts.slice(1).reduce((product, count) => product * count, 1);
    const budget = this.modules.get(ptxFor(program))?.budget ?? new WatchdogBudget();
    const bounded = this.facts.hasWatchdog
      ? budget.rowsFor(workPerRow, threadsPerRow)
      : Math.max(WORK_PER_LAUNCH / workPerRow, THREADS_PER_LAUNCH / threadsPerRow);
    return Math.min(counts[0], maxRows(counts), Math.ceil(bounded));
  }

  run(plan: Plan, rows: number, client: Client): Attempt {
    if (this.failure !== undefined) throw this.failure;
    try {
      return this.launch(plan, rows, client);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const isPassing = PASSING_ERRORS.has(codeOf(error));
      throw isPassing
        ? new Refusal(`the GPU refused: ${(error as Error).message}`)
        : this.fail(error);
    }
  }

  private fail(error: unknown): Refusal {
    if (isHostStackOverflow(error)) throw error;
    this.residency.recover();
    return (this.failure = new Refusal(`the GPU failed: ${(error as Error).message}`));
  }

  private launch(plan: Plan, rows: number, client: Client): Attempt {
    const { driver, residency } = this;
    const { program, arrays } = plan;
    const counts = plan.kernel.counts.with(0, rows);
    const geometry = geometryOf(program, counts);
    const { handle, budget } = this.load(plan);
    const bytesIn = arrays.reduce(
      (sum, array) => sum + (this.holds(array) ? 0 : byteLengthOf(array)),
      0,
    );
    const residents = residency.admit(arrays, client);

    const answers = blankAnswers(program);
    const spans = program.mayFail ? writtenSpans(plan, residents) : [];
    const threads = [...geometry.grid, ...geometry.block].reduce((all, each) => all * each);
    const buffers = bufferLengths(plan, counts, threads).map((length) => new Float64Array(length));
    const sizes = [answers, ...buffers].map(({ byteLength }) => byteLength);
    const [scratch, ...parts] = this.reserve([...sizes, ...spans.map(({ size }) => size)], arrays);
    const backups = spans.map((span, index) => ({
      ...span,
      backup: parts[buffers.length + index],
    }));
    const isAnswered = program.mayFail || program.outputs.length > 0;
    const addresses = buffers.map((_, index) => residents[index]?.address ?? parts[index]);
    const parameters = packArguments(
      program,
      scratch,
      counts,
      addresses,
      plan.widths,
      plan.scalars,
    );

    let milliseconds: number;
    try {
      const start = performance.now();
      for (const { address, backup, size } of backups) driver.copy(backup, address, size);
      if (isAnswered) upload(driver, scratch, answers);
      // The copies do not wait for the device, but an upload from pageable memory waits for them.
      const backupTime = backups.length > 0 ? performance.now() - start : 0;
      milliseconds = driver.launch(handle, ENTRY, geometry.grid, geometry.block, parameters);
      budget.note(rows * plan.workPerRow, milliseconds);
      milliseconds += backupTime;
      if (isAnswered) download(driver, scratch, answers);
      if (Number(answers[0]) === NO_FAILURE) {
        buffers.forEach((buffer, index) => download(driver, parts[index], buffer));
        residency.record(plan, rows, residents);
      } else {
        for (const { address, backup, size } of backups) driver.copy(address, backup, size);
      }
    } catch (error) {
      // Whatever its code, the arrays on the device may be half written.
      throw this.fail(error);
    }
    return {
      failedRow: Number(answers[0]) === NO_FAILURE ? undefined : Number(answers[0]),
      outputs: program.outputs.map(({ kind }, index) => readOutput(answers, index, kind)),
      buffers,
      threads: counts.join(" x "),
      bytesIn,
      bytesOut: sizes.slice(isAnswered ? 0 : 1).reduce((sum, size) => sum + size, 0),
      milliseconds,
    };
  }

  /** Gives the address of a part of the scratch block for each size. All but backups stay aligned. */
  private reserve(sizes: readonly number[], inUse: readonly NumericArray[]): bigint[] {
    let byteLength = 0;
    const offsets = sizes.map((size) => (byteLength += size) - size);
    const old = this.scratch;
    if (old === undefined || old.byteLength < byteLength) {
      this.scratch = undefined;
      if (old !== undefined) this.driver.free(old.address);
      this.scratch = { address: this.residency.allocate(byteLength, inUse), byteLength };
    }
    return offsets.map((offset) => this.scratch!.address + BigInt(offset));
  }

  private load({ program }: Plan): Module {
    const { modules, driver } = this;
    const ptx = ptxFor(program);
    let module = modules.get(ptx);
    if (module === undefined) {
      const { architecture } = requirementsOf(program);
      if (architecture > this.facts.architecture)
        throw new Refusal(`a builtin needs sm_${architecture}`);
      module = { handle: driver.loadModule(ptx), budget: new WatchdogBudget() };
    }
    modules.delete(ptx);
    modules.set(ptx, module);
    if (modules.size > MAX_MODULES) {
      const [[oldestPtx, oldest]] = modules;
      modules.delete(oldestPtx);
      driver.unloadModule(oldest.handle);
    }
    return module;
  }
}

function writtenSpans(
  { written }: Plan,
  residents: readonly Resident[],
): { address: bigint; size: number }[] {
  return residents.flatMap((resident, index) => {
    const span = written[index];
    if (span === undefined) return [];
    return {
      address: addressOf(resident, span.min),
      size: (span.max - span.min + 1) * resident.kept.BYTES_PER_ELEMENT,
    };
  });
}
