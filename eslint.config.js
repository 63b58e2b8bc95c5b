import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "test-results/"] },
  js.configs.recommended,
  {
    files: [
      "static/boot.js",
      "static/{blocks,editor}/*.js",
      "static/hub/compiler.js",
      "static/manual/search.js",
    ],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["static/python/*.js"],
    languageOptions: {
      globals: {
        ...globals.browser,
        SIZES: "readonly",
        loadPyodide: "readonly",
        _createPyodideModule: "readonly",
      },
    },
  },
  { files: ["static/offline.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["static/worker.js"],
    languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } },
  },
  {
    files: ["tests/**", "*.config.js", "**/build.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
