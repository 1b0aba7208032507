// The compiler checks its graphs in every test, and in every process that a test starts.
process.env.PERIGORD_VERIFY = "1";

const common = {
  transform: { "\\.ts$": ["ts-jest", { tsconfig: "<rootDir>/tsconfig.base.json" }] },
  testEnvironment: "<rootDir>/test/support/environment.js",
};

/** @type {import("jest").Config} */
module.exports = {
  projects: [
    // A package's own tests reach into its sources.
    {
      ...common,
      testMatch: ["<rootDir>/packages/*/test/**/*.test.ts"],
      moduleNameMapper: {
        "^perigord$": "<rootDir>/packages/perigord/src",
        "^perigord/([a-z-]+)/(.+)$": "<rootDir>/packages/$1/src/$2",
        "^perigord/([a-z-]+)$": "<rootDir>/packages/$1/src",
      },
    },
    // The rest use the built package, as a language does.
    { ...common, testMatch: ["<rootDir>/{examples/*/test,test}/**/*.test.ts"] },
  ],
  testSequencer: "<rootDir>/test/support/sequencer.js",
  testTimeout: 120_000,
};
