import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { style: stylistic },
    rules: {
      "eqeqeq": ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
      "style/quotes": ["error", "double", { avoidEscape: true }],
      "style/semi": "error",
    },
  },
];
