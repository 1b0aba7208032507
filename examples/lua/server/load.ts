/**
 * `npm run server:load -- --requests=N` starts the server and sends it N requests, with failing and
 * runaway rules among them. It fails on a wrong answer, or if the heap grows.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, request } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { positiveNumber, readOptions } from "perigord/bench";
import { createRuleServer } from "./server";
import { lookUpDiscount } from "./store";

const RULES = {
  rates: "return { food = 7, tools = 19 }",
  tax: "seen = (seen or 0) + 1 return { tax = request.price * require('rates')[request.kind] - lookup('gold'), seen = seen }",
  failing: "return request.customer.name",
  rejected: "return lookup('wood')",
  malformed: "return +",
  recursive: "local function f() return f() + 1 end return f()",
  cyclic: "local t = {} t.t = t return t",
  endless: "while true do pcall(math.floor, 1) end",
  hoarding: "local t = {} while true do t[#t + 1] = ('x'):rep(1000) .. #t end",
};
/** Every so many requests, the rule is this one, and its answer has that status. */
const BAD_RULES = [
  [997, "endless", 429],
  [499, "hoarding", 429],
  [251, "recursive", 422],
  [241, "cyclic", 422],
  [97, "rejected", 422],
  [53, "malformed", 422],
  [11, "failing", 422],
] as const;
const CLIENTS = 8;
const ROUNDS = 4;
/** In megabytes, from the end of the first round. V8 goes on compiling for a while. */
const MOST_GROWTH = 5;

async function main(): Promise<void> {
  const options = readOptions({ requests: { type: "string", default: "100000" } });
  const total = positiveNumber("requests", options.requests);
  const server = createRuleServer(lookUpDiscount).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const agent = new Agent({ keepAlive: true });

  async function send(method: string, name: string, body: string): Promise<[number, unknown]> {
    const sent = request({ host: "127.0.0.1", port, agent, method, path: `/${name}` }).end(body);
    const [response] = await once(sent, "response");
    return [response.statusCode, await json(response)];
  }

  let count = 0;
  async function client(last: number): Promise<void> {
    while (count < last) {
      const price = ++count;
      const bad = BAD_RULES.find(([period]) => price % period === 0);
      const answer = await send("POST", bad?.[1] ?? "tax", JSON.stringify({ price, kind: "food" }));
      if (bad !== undefined)
        assert.equal(answer[0], bad[2], `${bad[1]}: ${JSON.stringify(answer[1])}`);
      else assert.deepEqual(answer, [200, { result: { tax: 7 * price - 10, seen: 1 } }]);
    }
  }

  for (const [name, text] of Object.entries(RULES)) await send("PUT", name, text);
  const heaps: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await Promise.all(Array.from({ length: CLIENTS }, () => client((total * round) / ROUNDS)));
    gc!();
    heaps.push(process.memoryUsage().heapUsed / 1e6);
    console.log(`${count} requests answered, with a heap of ${heaps.at(-1)!.toFixed(1)} MB`);
  }
  server.close();
  assert.ok(heaps.at(-1)! - heaps[0] < MOST_GROWTH, "The heap has grown.");
}

void main();
