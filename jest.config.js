// The compiler checks its graphs in every test, and in every process that a test starts.
process.env.PERIGORD_VERIFY = "1";

/** @type {import("jest").Config} */
module.exports = {
  testMatch: ["<rootDir>/{packages,examples}/*/test/**/*.test.ts", "<rootDir>/test/**/*.test.ts"],
  transform: { "\\.ts$": ["ts-jest", { tsconfig: "<rootDir>/tsconfig.base.json" }] },
  moduleNameMapper: {
    "^perigord$": "<rootDir>/packages/perigord/src",
    "^perigord/([a-z-]+)/(.+)$": "<rootDir>/packages/$1/src/$2",
    "^perigord/([a-z-]+)$": "<rootDir>/packages/$1/src",
  },
  testTimeout: 120_000,
};
