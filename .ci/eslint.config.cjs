const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  // The pages embed their scripts as they are.
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["corpus/bench/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
