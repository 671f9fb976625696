import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", ".tools/", "test-results/", "fuzz/target/"] },
  js.configs.recommended,
  { files: ["*.js", "scripts/**", "tests/**", "bench/**"], languageOptions: { globals: globals.node } },
  { files: ["web/boot.js", "tests/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/boot.js"], languageOptions: { globals: { wasm_bindgen: "readonly" } } },
  { files: ["web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
];
