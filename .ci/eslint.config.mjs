import js from "@eslint/js";

// The type check finds unknown names, and knows the browser's.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
