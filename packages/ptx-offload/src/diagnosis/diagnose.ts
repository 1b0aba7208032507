import { availableParallelism } from "node:os";
import { loadAddon, openCudaDriver } from "../device/cuda";
import { Device } from "../device/device";
import { overloadChecks } from "./overload-checks";

export interface Finding {
  readonly subject: "threads" | "addon" | "driver" | "device" | "kernels";
  readonly isWell: boolean;
  readonly text: string;
}

/** Looks at each thing that offloading needs, up to the first that is missing. */
export function diagnose({ runsKernels }: { runsKernels: boolean }): Finding[] {
  const findings: Finding[] = [];
  let subject: Finding["subject"] = "threads";
  const found = (text: string, next: Finding["subject"]): void => {
    findings.push({ subject, isWell: true, text });
    subject = next;
  };
  found(`${availableParallelism()} available`, "addon");
  try {
    loadAddon();
    found("built", "driver");
    const driver = openCudaDriver();
    const { name, driverVersion, architecture, freeBytes, totalBytes } = driver.describe();
    found(`CUDA ${Math.floor(driverVersion / 1000)}.${(driverVersion % 1000) / 10}`, "device");
    const device = new Device(driver);
    const [free, total] = [freeBytes, totalBytes].map((bytes) => Math.round(bytes / 2 ** 20));
    found(`${name}, sm_${architecture}, ${free} of ${total} MiB free`, "kernels");
    if (runsKernels) found(checkKernels(device), "kernels");
  } catch (error) {
    findings.push({ subject, isWell: false, text: (error as Error).message });
  }
  return findings;
}

function checkKernels(device: Device): string {
  const checks = overloadChecks();
  const differences = checks.flatMap(({ title, run }) => {
    const difference = run(device);
    return difference === undefined ? [] : `${title}: ${difference}`;
  });
  // A failed download is made good on the CPU, which would hide it here.
  if (device.failure !== undefined) throw device.failure;
  if (differences.length > 0) throw new Error(differences.join("\n"));
  return `all ${checks.length} overloads of builtins give what the host does`;
}
