import { hasOracle } from "../src/testing/oracle";

export { oracle } from "../src/testing/oracle";

/** For tests that compare with Debian's lua5.1. They are skipped where it is not installed. */
export const testWithOracle = hasOracle() ? test : test.skip;
