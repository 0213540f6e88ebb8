// Making elements. Strings only ever become text nodes, never markup.

/** @import { Row } from "./questions.js" */
/** @typedef {Node | string | false | null | undefined} Child */

export const COLOURS = /** @type {Record<string, string>} */ ({ B: "grey", Y: "yellow", G: "green" });

/** @type {(id: string) => HTMLInputElement} */
export const find = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(place: Element, ...children: Child[]) => void} */
export const put = (place, ...children) => place.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));

/**
 * @param {string} name A tag, and any classes after dots.
 * @param {Record<string, unknown>} properties
 * @param {...Child} children
 */
export function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.classList.add(...classes);
  put(made, ...children);
  return made;
}

/** @type {(label: Child, onclick: () => unknown, name?: string) => HTMLElement} */
export const button = (label, onclick, name = "button") => make(name, { type: "button", onclick }, label);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => Child[]} Keeps a right-to-left word from pulling the figures beside it along. */
export const isolated = (text) => text.split(/([\p{L}\p{M}]*[\u0590-\u08ff][\p{L}\p{M}]*)/u).map((part, i) => (i % 2 ? make("bdi", {}, part) : part));

/** @type {(text: string, name?: string) => HTMLElement} */
export const sentence = (text, name = "p") => make(name, {}, ...isolated(text));

/** @type {(error: unknown) => HTMLElement} */
export const fault = (error) => sentence(/** @type {Error} */ (error).message, "p.fault");

/** @type {(row: Row) => HTMLElement} A clue to look at, not to change. */
export function tiles({ word, tiles, pattern }) {
  const colours = [...pattern].map((symbol) => COLOURS[symbol]);
  const letters = tiles.map((letter, i) => make(`span.tile.${colours[i]}`, {}, letter));
  return make("span.row", { dir: "auto", role: "img", ariaLabel: `${word}: ${colours.join(", ")}` }, ...letters);
}

/** @type {(headings: string[], rows: Child[][]) => HTMLElement} */
export function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/** @type {(share: number) => HTMLElement} It repeats a figure beside it, so screen readers skip it. */
export const bar = (share) => make("span.bar", { ariaHidden: "true", style: `--share: ${share}` });

/** @type {(summary: string, content: () => Child[]) => HTMLElement} The content is made when it is opened. */
export function folded(summary, content) {
  const body = make("div.stack");
  return make("details", { ontoggle: () => put(body, ...content()) }, make("summary", {}, summary), body);
}

/** @type {(text: string) => void} For a change that a screen reader would miss. */
export const speak = (text) => put(find("spoken"), text);

/** @type {(text: string, ...actions: HTMLElement[]) => void} It stays above every screen until a button is pressed. */
export function notice(text, ...actions) {
  if ([...find("notices").querySelectorAll("p")].some((shown) => shown.textContent === text)) return;
  const card = make("div.card", {}, sentence(text), ...actions, button("Close", () => {}));
  card.querySelectorAll("button").forEach((action) => action.addEventListener("click", () => card.remove()));
  find("notices").append(card);
}
