/** `npm run server -- [PORT]` serves on the loopback interface. */
import type { AddressInfo } from "node:net";
import { createRuleServer } from "./server";
import { lookUpDiscount } from "./store";

const server = createRuleServer(lookUpDiscount).listen(
  Number(process.argv[2] ?? 8080),
  "127.0.0.1",
  () => {
    console.log(`Serving on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  },
);
