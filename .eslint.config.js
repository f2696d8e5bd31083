import js from "@eslint/js";
import globals from "globals";

/** One idea a statement, and no name with two meanings. */
const plainLines = {
  "consistent-return": "error",
  curly: ["error", "multi-line"],
  eqeqeq: "error",
  "no-cond-assign": ["error", "always"],
  "no-multi-assign": "error",
  "no-nested-ternary": "error",
  "no-plusplus": "error",
  "no-return-assign": ["error", "always"],
  "no-sequences": "error",
  "no-shadow": "error",
  "no-unused-expressions": "error",
  "no-var": "error",
  "one-var": ["error", "never"],
  "prefer-const": "error",
};

export default [
  js.configs.recommended,
  { rules: plainLines },
  { files: ["static/js/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/js/**"], languageOptions: { globals: globals.node } },
];
