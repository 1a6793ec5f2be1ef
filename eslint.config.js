import js from "@eslint/js";
import globals from "globals";

export default [
  // The apps in these folders are data, and unsafe on purpose.
  { ignores: ["corpus", "tests/workspace-v1", "site", "target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["templates/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
];
