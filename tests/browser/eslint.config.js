// Paths are from the repository's root, where `npm run lint` starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["scripts/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } } },
  {
    files: ["templates/assets/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    // These share one global scope. ESLint sees a file at a time, so tsc finds the undefined names.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
