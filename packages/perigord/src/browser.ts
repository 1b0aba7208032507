/** The package's entry point for bundlers that target a browser. It has no offloader, and so no Node.js module. */
import { installTiers } from "./tiers";

export * from "perigord/dsl";
export * from "perigord/runtime";

installTiers();
