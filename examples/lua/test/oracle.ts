import { testWith } from "../../../test/support/programs";

export { oracle } from "./support/oracle";

export const testWithOracle = testWith("lua5.1");
