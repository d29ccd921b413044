import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "engine/wasm"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
];
