import js from "@eslint/js";

const browser = ["Blob", "document", "Event", "getComputedStyle", "HTMLAnchorElement", "scrollY", "URL", "XMLSerializer"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: Object.fromEntries(browser.map((name) => [name, "readonly"])) } },
];
