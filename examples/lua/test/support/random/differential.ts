import { Context, type ContextOptions, GuestException, Source } from "perigord";
import { ModeComparison } from "perigord/testing";
import { LuaLanguage } from "../../../src";
import { hasOracle, oracle } from "../oracle";

const NAME = "random.lua";

/** Compares the interpreter with the other modes, and with lua5.1 if it is installed. */
export function newComparison(): ModeComparison {
  return new ModeComparison(run, hasOracle() ? { "lua5.1": (text) => oracle(text, NAME) } : {});
}

function run(program: string, options: ContextOptions): string {
  let output = "";
  const io = { write: (text: string) => void (output += text), raw: true };
  const context = new Context(LuaLanguage, { verify: true, ...options, io });
  try {
    context.eval(new Source(NAME, program, { encoding: "bytes" }));
  } catch (error) {
    if (!(error instanceof GuestException)) throw error;
    output += error.message;
  } finally {
    context.close();
  }
  return output;
}
