/** Starts the slow files first. With no earlier run to go by, jest would take short ones for quick. */
const { default: Sequencer } = require("@jest/test-sequencer");

const SLOW = /\b(tutorial|programs|offload|server|fuzzer|browser|random|projects?)\.test\.ts$/;

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => SLOW.test(b.path) - SLOW.test(a.path));
  }
};
