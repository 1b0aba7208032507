/** The main thread's part of `StandardInput`: it answers each request with the next bytes. */
import type { Worker } from "node:worker_threads";
import { LinkToGuest, type ServiceRequest } from "./link";

export function serve(request: ServiceRequest, guest: Worker): void {
  const { stdin } = process;
  let isAsked = false;
  let hasEnded = false;
  const link = new LinkToGuest<Uint8Array | undefined, "more">(request, () => {
    isAsked = true;
    if (hasEnded) answer(undefined);
    else stdin.resume();
  });
  const answer = (bytes: Uint8Array | undefined): void => {
    if (isAsked) link.send(bytes);
    isAsked = false;
  };
  const end = (): void => {
    hasEnded = true;
    answer(undefined);
  };
  // Between requests the input is left alone, for the commands that the guest may run.
  stdin.pause();
  stdin.on("data", (bytes) => {
    stdin.pause();
    answer(bytes);
  });
  stdin.on("end", end).on("error", end);
  guest.on("exit", () => stdin.destroy());
}
