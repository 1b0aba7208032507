/** Times a benchmark on the GPU, beside CUDA C, Numba and our own CPU tier. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Cell, execute, median, Table } from "perigord/bench";
import { checkAgreement, FOLDER, type Request, runBenchmark, succeeds } from "./programs";

/** Numba has its own `exp` and `log`, and fuses products with sums. */
const PEER_TOLERANCE = 1e-3;

/** The commands of the peers that are at hand. */
export interface Peers {
  readonly cuda: string | undefined;
  readonly python: string | undefined;
}

export const PACKED_REFERENCE = join(FOLDER, "reference");

/** The PTX that it holds serves any later GPU. */
export function buildReference(output: string, architecture: string): void {
  const source = join(FOLDER, "reference.cu");
  execute(["nvcc", "-O3", "-fmad=false", `-arch=${architecture}`, "-o", output, source]);
}

/** A peer that is missing or broken is named and left out, so that the rest is still measured. */
export function findPeers(scratch: string, python: string): Peers {
  function attempt(name: string, find: () => string): string | undefined {
    try {
      return find();
    } catch (error) {
      console.log(`Leaving out ${name}: ${(error as Error).message.split("\n").at(-1)}`);
    }
  }
  const cuda = attempt("CUDA C", () => {
    const isPacked = existsSync(PACKED_REFERENCE) && succeeds(PACKED_REFERENCE, "saxpy", "1");
    const program = isPacked ? PACKED_REFERENCE : join(scratch, "reference");
    if (!isPacked) buildReference(program, "native");
    execute([program, "saxpy", "1"]);
    return program;
  });
  const hasNumba = (): string => (
    execute([python, join(FOLDER, "reference.py"), "saxpy", "1"]),
    python
  );
  return { cuda, python: attempt("Numba", hasNumba) };
}

export function startGpuTable(): Table {
  return new Table([
    ...["kernel ms", "CUDA C ms", "over C"],
    ...["first ms", "Numba ms", "faster by"],
    ...["round ms", "CPU ms", "faster by"],
  ]);
}

export function measureOnGpu(request: Request, { cuda, python }: Peers): Cell[] {
  const { benchmark, size } = request;
  const { name, hasPeers } = benchmark;
  const first = runBenchmark({ ...request, rounds: 1 }, "gpu");
  const gpu = runBenchmark(request, "gpu");
  const cpu = runBenchmark({ ...request, rounds: 2 }, "off");
  checkAgreement(gpu, cpu);

  function runPeer(
    command: string | undefined,
    ...args: string[]
  ): { time: number; whole: number } | undefined {
    if (command === undefined || !hasPeers) return undefined;
    const { stdout, milliseconds } = execute([command, ...args, name, String(size)]);
    const [checksum, time] = stdout.trim().split(" ").map(Number);
    const expected = Number(cpu.checksums[0]);
    if (Math.abs(checksum - expected) <= PEER_TOLERANCE * Math.abs(expected))
      return { time, whole: milliseconds };
    throw new Error(`${command} gave the checksum ${checksum}, not ${expected}`);
  }
  const kernel = hasPeers
    ? kernelTime(runBenchmark(request, "gpu", "--trace=offload").stderr)
    : undefined;
  const c = runPeer(cuda)?.time;
  const numba = runPeer(python, join(FOLDER, "reference.py"))?.whole;
  return [
    ...[kernel, c, c && kernel! / c],
    ...[first.milliseconds, numba, numba && numba / first.milliseconds],
    ...[gpu.bestRound, cpu.bestRound, cpu.bestRound / gpu.bestRound],
  ];
}

/** The median over the launches that took a whole call of `kernel`. */
function kernelTime(trace: string): number {
  const launches = [
    ...trace.matchAll(/^offload kernel:(\d+) ran on gpu: (\d+) iterations.* ([\d.]+) ms$/gm),
  ]
    .map(([, line, rows, time]) => ({ line: Number(line), rows: Number(rows), time: Number(time) }))
    .sort((a, b) => a.line - b.line || b.rows - a.rows);
  if (launches.length === 0) throw new Error(`its kernel never ran on the GPU:\n${trace}`);
  const times = launches
    .filter(({ line, rows }) => line === launches[0].line && rows === launches[0].rows)
    .map(({ time }) => time);
  return median(times);
}
