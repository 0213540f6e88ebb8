// What is told about a game in progress, from the lightest hint to the heaviest.

import { button, capitalised, counted, folded, make, sentence, table, tiles } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Advice, Board, Conflict, Pick } from "./questions.js" */
/** @typedef {(word: string) => void} Choose */

const WORDS_SHOWN = 24;

/** @type {(count: number, noun: string) => string} */
const fit = (count, noun) => (count === 0 ? `No ${noun} fits` : `${counted(count, noun)} ${count === 1 ? "fits" : "fit"}`);

/** @type {(boards: Board[]) => Child[]} For the boards that are not won. */
export function counts(boards) {
  const [{ answers, other_words: others, rows }, ...rest] = boards;
  const title = rest.length > 0 ? `${boards.length} boards to win` : fit(answers.length, "answer");
  const beside = rest.length === 0 && others.length > 0 && `${fit(others.length, "other allowed word")}${answers.length > 0 ? " too" : ""}.`;
  const howTo = ["Type your guess, then colour its tiles.", "Tap a tile to colour it, or ✓ for all green."][rows.length];
  return [make("div", {}, make("h2", {}, title), make("p.meaning", {}, rows.length > 0 && beside), make("p.meaning", {}, howTo))];
}

/** @type {(conflict: Conflict, where: string, apply: (turn: number, pattern: string) => void) => Child[]} */
export function contradiction({ reason, corrections }, where, apply) {
  const fixes = corrections.map(({ turn, row }) =>
    make("button.fix", { type: "button", onclick: () => apply(turn, row.pattern) }, make("span", {}, `Make guess ${turn + 1}`), tiles(row)));
  const help = fixes.length > 0 ? "Check the marked tile, or take a fix." : "No small change would fit, so check its word and every colour.";
  return [make("div", {}, make("h2", {}, `No word fits ${where}`), sentence(`${reason}. ${help}`, "p.meaning")), ...fixes];
}

/** @type {(word: string, choose: Choose) => HTMLElement} */
const chip = (word, choose) => button(make("bdi", {}, word), () => choose(word), "button.chip");

/** @type {(board: Board, where: string, choose: Choose) => Child[]} */
export function words({ answers, other_words: others }, where, choose) {
  const chips = (/** @type {string[]} */ list) => make("div.chips", {}, ...list.slice(0, WORDS_SHOWN).map((word) => chip(word, choose)));
  const rest = (/** @type {string[]} */ list, /** @type {string} */ noun) =>
    list.length > 0 && folded(counted(list.length, noun), () => [make("p.words", { dir: "auto" }, list.join(" "))]);
  const [first, noun] = answers.length > 0 ? [answers, "answer"] : [others, "word"];
  return [
    make("h3.label", {}, `${answers.length > 0 ? "Answers" : "Other allowed words"}${where}, likeliest first`),
    chips(first),
    rest(first.slice(WORDS_SHOWN), `more ${noun}`),
    answers.length > 0 && rest(others, "other allowed word"),
  ];
}

/** @type {(advice: Advice, choose: Choose) => Child[]} */
export function advice({ heading, standing, best, familiar, answer, guesses }, choose) {
  /** @type {[string, Pick | null][]} */
  const roles = [["Best", best], ["Familiar", familiar], ["May win", answer]];
  const picks = roles.flatMap(([, pick], i) => (pick && roles.findIndex(([, other]) => other?.word === pick.word) === i ? [pick] : []));
  const cards = picks.map(({ word, cost }) => {
    const label = roles.filter(([, pick]) => pick?.word === word).map(([role]) => role).join(" · ");
    const content = [make("span.label", {}, label), make("bdi", {}, word), make("small", {}, cost)];
    return make("button.pick", { type: "button", onclick: () => choose(word) }, ...content);
  });
  const rows = guesses.map((guess) => [chip(guess.word, choose), guess.guesses ?? "–", guess.left, guess.can_win ? "yes" : "no"]);
  return [
    make("div.picks", {}, ...cards),
    make("p.meaning", {}, `${capitalised(standing)}. Guesses are those still to play, on average.`),
    rows.length > 1 && make("h3.label", {}, heading),
    rows.length > 1 && table(["Word", "Guesses", "Words left", "May win"], rows),
  ];
}
