// record-runs.sh copies this file to where these packages are installed.
import typescript from "@typescript-eslint/parser";
import security from "eslint-plugin-security";
import * as svelte from "svelte-eslint-parser";

export default [
  security.configs.recommended,
  { files: ["**/*.ts", "**/*.tsx"], languageOptions: { parser: typescript } },
  { files: ["**/*.svelte"], languageOptions: { parser: svelte, parserOptions: { parser: typescript } } },
];
