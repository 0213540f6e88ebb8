// The Review screen: one finished game, judged.

import { bar, button, counted, fault, find, isolated, make, put, sentence, tiles } from "./dom.js";
import { Engine } from "./engines.js";
import { gameIn, linkTo } from "./link.js";
import { keep, showRecord } from "./record.js";
import { clear, fill } from "./work.js";

/** @import { Child } from "./dom.js" */
/** @import { Judged, Review, Row, Typed } from "./questions.js" */

const reviewer = new Engine();
const [place, fields] = [find("verdict"), { mode: find("review-mode"), guesses: find("review-guesses"), answer: find("review-answer") }];

export const reset = () => clear(place, reviewer);

/** @param {string | undefined} link */
export function show(link) {
  reviewer.warmUp();
  showRecord();
  if (link === undefined) return;
  try {
    const game = gameIn(link);
    const warning = make("p", {}, "It shows every guess and the answer, which may be today’s.");
    const reveal = button("Show the game", () => reviewGame(game), "button.primary");
    clear(place, reviewer, make("div.card.stack.warning", {}, make("h2", {}, "This link holds a finished game"), warning, reveal));
  } catch (error) {
    clear(place, reviewer, fault(error));
  }
}

/** @param {Typed} game */
function showForm(game) {
  location.hash = "review";
  [fields.mode.value, fields.guesses.value, fields.answer.value] = [game.mode, game.guesses, game.answer];
}

/** @param {Typed} game One that was lost, so only the player knows its answer. */
export function askForAnswer(game) {
  showForm(game);
  clear(place, reviewer, make("p.note", {}, "Type the answer above, to review this game."));
}

/** @param {Typed} game */
export async function reviewGame(game) {
  showForm(game);
  await fill(place, reviewer, "Judging turns", async (onNews) => verdict(game, await reviewer.ask("review", game, onNews)));
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

/** @type {(game: Typed, review: Review) => Child[]} */
function verdict(game, review) {
  const [result, cost] = review.summary;
  /** @type {(name: string, rows: Row[]) => HTMLElement} */
  const side = (name, rows) => make("div.side", {}, make("h3", {}, name, " ", make("small", {}, counted(rows.length, "guess"))), ...rows.map(tiles));
  return [
    make("div.card.stack", {},
      make("div", {}, sentence(result, "h2"), make("p", {}, cost)),
      review.note && sentence(review.note, "p.note"),
      make("div.pair", {}, side("You", review.turns.map((turn) => turn.row)), side("wordlab", review.own))),
    make("ol.card.turns", {}, ...review.turns.map((turn) => judged(turn, game.mode))),
    sharing(game, review),
  ];
}

/** @type {(turn: Judged, mode: string) => HTMLElement} */
function judged({ row, left, skill, luck, luck_in_words, is_illegal }, mode) {
  return make("li", {},
    make("div.spread", {}, tiles(row), make("small", {}, left)),
    is_illegal && make("p.note", {}, `It breaks ${mode} mode.`),
    make("dl", {},
      make("dt.label", {}, "Skill"), make("dd", {}, ...isolated(skill ?? "Not judged: no allowed word fitted")),
      make("dt.label", {}, "Luck"), make("dd", {}, luck_in_words, luck !== null && bar(luck))));
}

/** @type {(game: Typed, review: Review) => HTMLElement} */
function sharing(game, { spoiler_free, line }) {
  const [said, copied] = [make("div.meaning", { role: "status" }), make("pre")];
  /** @type {(text: string, done: string) => Promise<void>} */
  const copy = async (text, done) => {
    put(copied, text);
    try {
      await navigator.clipboard.writeText(text);
      put(said, done);
    } catch {
      put(said, "The browser would not copy it. Here it is, to select:");
    }
  };
  const keeping = async (/** @type {string} */ line) => {
    put(copied);
    await keep(said, game.mode, { name: "the game", bytes: new TextEncoder().encode(line) });
  };
  return make("div.stack", {},
    make("div.pair", {},
      button("Copy summary", () => copy(spoiler_free[Number(find("contrast").checked)], "Copied. It gives no word away:")),
      button("Copy link", () => copy(linkTo(game), "Copied. It warns before it shows the game:"))),
    line ? button("Keep this game", () => keeping(line), "button.primary") : make("p.meaning", {}, "A game that was given up cannot be kept."),
    said,
    copied);
}

find("review-form").onsubmit = (event) => {
  event.preventDefault();
  reviewGame({ mode: fields.mode.value, guesses: fields.guesses.value, answer: fields.answer.value });
};
