// eslint-security.mjs imports these. scripts/record-runs.sh installs them, outside the repository.
declare module "@typescript-eslint/parser";
declare module "eslint-plugin-security";
declare module "svelte-eslint-parser";
