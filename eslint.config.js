const js = require("@eslint/js");
const globals = require("globals");
const tseslint = require("typescript-eslint");
const layerRules = require("./scripts/layer-rules");

module.exports = tseslint.config(
  { ignores: ["**/dist/", "**/build/", "**/generated/", "coverage/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    extends: [tseslint.configs.recommended],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  {
    files: ["**/{src,scripts}/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  layerRules,
);
