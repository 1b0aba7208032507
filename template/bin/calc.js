#!/usr/bin/env node
require("perigord/tools").launch({
  command: "calc",
  module: require.resolve("../dist/src/index.js"),
  exportName: "Calc",
});
