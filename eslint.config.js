import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "eqeqeq": ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A page's modules are served as one script, which takes only named imports and exports.
      "no-restricted-syntax": [
        "error",
        "ImportExpression",
        "ImportDefaultSpecifier",
        "ImportDeclaration[specifiers.length=0]",
        "ExportDefaultDeclaration",
        "ExportAllDeclaration",
        "ExportSpecifier",
        "ExportNamedDeclaration > VariableDeclaration[kind=let]",
        "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator > :matches(ArrayPattern, ObjectPattern).id",
      ],
      // Users' text stays text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
