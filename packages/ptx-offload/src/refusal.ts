/** Why a loop, or one run of it, stays on the CPU. It is no `Error`, so it is cheap to throw. */
export class Refusal {
  constructor(readonly message: string) {}
}

/** The message of anything thrown. Errors of the addon may come from another realm. */
export function messageOf(thrown: unknown): string {
  return (thrown as Error).message;
}
