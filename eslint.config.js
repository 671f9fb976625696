import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", ".tools/", "test-results/", "fuzz/target/"] },
  js.configs.recommended,
  { files: ["*.js", "scripts/**", "tests/**", "bench/**"], languageOptions: { globals: globals.node } },
  { files: ["web/boot.js", "web/guard.js", "web/secret.js", "web/store.js", "tests/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/boot.js"], languageOptions: { globals: { wasm_bindgen: "readonly", store: "readonly", tabSecret: "readonly" } } },
  { files: ["web/secret.js", "web/store.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/task/*.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
  { files: ["web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
];
