import type * as standard from "perigord/nodes";

/** Like Lua's frames, these carry more than values: a `Return` holds all of a function's results. */
export type Statement = standard.Statement<unknown>;
export type Completion = standard.Completion<unknown>;
export type Condition = standard.Condition<unknown>;
