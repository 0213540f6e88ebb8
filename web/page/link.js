// A game in an address: `#review=VERSION.CODE`. The code keeps the words from being read at a glance,
// and a browser sends nothing after `#` to any server.

import { hasShape } from "./store.js";

/** @import { Typed } from "./questions.js" */

const VERSION = 1;

/** @param {Typed} game */
export function linkTo({ mode, guesses, answer }) {
  const bytes = new TextEncoder().encode(JSON.stringify({ mode, guesses, answer }));
  const code = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#review=${VERSION}.${code}`, location.href).href;
}

/** @type {(link: string) => Typed} `link` is what follows `=`. */
export function gameIn(link) {
  const [version, code = ""] = link.split(".");
  if (Number(version) > VERSION) throw new Error("This link is from a newer release of wordlab.");
  let game;
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    game = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // It has no shape, so it is reported below.
  }
  if (Number(version) === VERSION && hasShape(game, { mode: "", guesses: "", answer: "" })) return game;
  throw new Error("This link is damaged, or was cut short.");
}
