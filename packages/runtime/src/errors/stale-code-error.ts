/** The generated code was made from other sources than those that run, so the tiers could disagree. */
export class StaleCodeError extends Error {
  override readonly name = "StaleCodeError";

  constructor(reason: string, project?: string) {
    const option = project === undefined ? "" : ` --project ${JSON.stringify(project)}`;
    super(
      `The generated code is stale: ${reason}.\n` +
        `Run: npx perigord generate${option}\nThen compile or bundle again, if you do.`,
    );
  }
}
