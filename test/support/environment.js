/**
 * Jest's environment for Node, with quick built-ins. Jest's global object is a proxy, so each use of
 * `Math` or `Array` leaves V8's optimized code. A script's constants are found before that object.
 */
const { runInContext, runInNewContext } = require("node:vm");
const { TestEnvironment } = require("jest-environment-node");

const BUILT_INS = Object.entries(Object.getOwnPropertyDescriptors(runInNewContext("this")))
  .filter(([name, { configurable }]) => configurable && /^[A-Z]/.test(name))
  .map(([name]) => name);

module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS.join(", ")}, performance } = this;`, this.context);
  }
};
