/** A subcommand of `perigord`. */
export interface Command {
  readonly summary: string;
  /** Loads what it needs only when it runs, so that `--help` is quick. Gives the exit status. */
  run(args: string[]): Promise<number>;
}

export const USAGE_STATUS = 2;
