/**
 * A server that runs its users' Lua rules, each request in a new context.
 *
 *     PUT  /NAME   with Lua source     stores a rule, which other rules may also `require`
 *     POST /NAME   with JSON           runs it with that as `request`, and answers with its result
 *
 * A rule may call `lookup(key)`, which asks a store that answers later. Other requests run meanwhile.
 */
import { createServer, type IncomingMessage, type Server } from "node:http";
import { createContext, GuestError, LimitError } from "perigord";
import { LuaLanguage } from "../src";

const LIMITS = { timeout: 250, maxMemory: 4 * 2 ** 20 };
const LONGEST_WAIT_MS = 5000;
const LONGEST_BODY = 2 ** 16;
const MOST_RULES = 1000;

type Answer = readonly [status: number, body: string];

type Lookup = (key: string) => Promise<unknown>;

export function createRuleServer(lookup: Lookup): Server {
  const rules = new Map<string, string>();

  async function answer(request: IncomingMessage): Promise<Answer> {
    const name = request.url!.slice(1);
    const body = await readBody(request);
    if (body === undefined) return failure(413, `A body may have ${LONGEST_BODY} bytes.`);
    if (request.method === "POST") return run(rules, name, body, lookup);
    if (request.method !== "PUT") return failure(405, "Use PUT or POST.");
    if (rules.size >= MOST_RULES && !rules.has(name))
      return failure(507, "There are too many rules.");
    rules.set(name, body);
    return [200, JSON.stringify({ stored: name })];
  }

  return createServer(async (request, response) => {
    const [status, body] = await answer(request).catch((error: Error) =>
      failure(500, error.message),
    );
    response.writeHead(status, { "content-type": "application/json" }).end(body);
  });
}

async function run(
  rules: ReadonlyMap<string, string>,
  name: string,
  json: string,
  lookup: Lookup,
): Promise<Answer> {
  const rule = rules.get(name);
  if (rule === undefined) return failure(404, `There is no rule "${name}".`);
  const lua = createContext(LuaLanguage, { ...LIMITS, modules: (module) => rules.get(module) });
  try {
    lua.set("request", JSON.parse(json)).set("lookup", lookup);
    // The timeout counts only running time, so the waits need a limit of their own.
    const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
    return [200, toJson(await lua.evalAsync(rule, { name, signal }))];
  } catch (error) {
    if (error instanceof DOMException) return failure(504, error.message);
    if (error instanceof SyntaxError) return failure(400, error.message);
    if (!(error instanceof GuestError || error instanceof RangeError)) throw error;
    return failure(error instanceof LimitError ? 429 : 422, error.message);
  } finally {
    lua.close();
  }
}

/** A small result can stand for a huge text, by a cycle or by holding one table many times. */
function toJson(result: unknown): string {
  let size = 0;
  return JSON.stringify({ result }, (key, value: unknown) => {
    size += key.length + (typeof value === "string" ? value.length : 1);
    if (size > LONGEST_BODY) throw new RangeError("The result is too large.");
    if (value instanceof Map) return Object.fromEntries(value);
    // A copy is never met twice, so a cycle too ends at the size.
    return typeof value === "object" && value !== null
      ? Array.isArray(value)
        ? [...value]
        : { ...value }
      : value;
  });
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of request as AsyncIterable<Buffer>)
    if ((size += piece.length) <= LONGEST_BODY) pieces.push(piece);
  return size > LONGEST_BODY ? undefined : Buffer.concat(pieces).toString();
}

function failure(status: number, error: string): Answer {
  return [status, JSON.stringify({ error })];
}
