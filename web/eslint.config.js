// For all the JavaScript and TypeScript of the repository. scripts/lint runs it from the root.
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
  languageOptions: {
    parserOptions: {
      project: ["tsconfig.json", "tsconfig.scripts.json"],
      tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)),
    },
  },
  rules: {
    "no-undef": "off", // the type checker knows better
    "max-lines-per-function": ["error", 70],
    "@typescript-eslint/no-floating-promises": [
      "error",
      { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
    ],
  },
});
