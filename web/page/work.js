// Showing work that may be long: its progress, a way to cancel it, and then its result or its error.

import { button, fault, make, put } from "./dom.js";
import { Cancelled } from "./engines.js";

/** @import { Child } from "./dom.js" */
/** @import { News } from "./questions.js" */
/** @typedef {Pick<import("./engines.js").Engine, "cancel" | "stop">} Engine */

/** Anything quicker would only flicker. */
const PATIENCE_MS = 200;

/** @type {WeakMap<Element, unknown>} Each place belongs to the last work that was given it. */
const owners = new WeakMap();

/**
 * Cancels what `engine` was doing, and fills `place` with what `work` gives.
 * @param {Element} place
 * @param {Engine} engine
 * @param {string} task
 * @param {(onNews: (news: News) => void) => Child[] | Promise<Child[]>} work
 */
export async function fill(place, engine, task, work) {
  engine.cancel();
  const [label, progress] = [make("span", {}, `${task}…`), make("progress", { max: 100, ariaLabel: task })];
  const waiting = make("div.waiting", {}, make("div", {}, label, progress), button("Cancel", () => engine.stop()));
  const isOwner = () => owners.get(place) === waiting;
  const timer = setTimeout(() => isOwner() && put(place, waiting), PATIENCE_MS);
  owners.set(place, waiting);
  place.ariaBusy = "true";

  let content;
  try {
    content = await work(({ task, percent }) => {
      if (task) put(label, `${task}…`);
      if (percent) progress.setAttribute("value", String(percent));
      else progress.removeAttribute("value");
    });
  } catch (error) {
    const again = button("Try again", () => fill(place, engine, task, work));
    content = [error instanceof Cancelled ? make("div.waiting", {}, make("span", {}, "Cancelled."), again) : fault(error)];
  }
  clearTimeout(timer);
  if (!isOwner()) return;
  put(place, ...content);
  place.ariaBusy = "false";
}

/** @type {(place: Element, engine: Engine, ...content: Child[]) => Promise<void>} Cancels the work for a place. */
export const clear = (place, engine, ...content) => fill(place, engine, "", () => content);
