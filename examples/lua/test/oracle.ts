import { testWith } from "../../../test/support/programs";

export { oracle } from "../src/testing/oracle";

export const testWithOracle = testWith("lua5.1");
