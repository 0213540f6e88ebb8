// The Openers screen: the report that `rank-openers` writes, with a scorecard under its lookup.

import { bar, button, counted, find, folded, make, put, sentence, table, tiles } from "./dom.js";
import { Engine } from "./engines.js";
import { showOpeners } from "./page.js";
import { fillFromRanking } from "./ranking.js";
import { download, offerCharts } from "./save.js";
import { clear, fill } from "./work.js";

/** @import { SecondGuess, SecondGuesses } from "./questions.js" */

const LIKELIEST = 5;
const scorer = new Engine();
let isShown = false;

export function reset() {
  isShown = false;
}

export function show() {
  if (isShown) return;
  isShown = true;
  fillFromRanking(find("openers-screen"), async ({ report: content }) => {
    const styles = await (await fetch("page.css")).text();
    const scorecard = make("div.stack", { id: "scorecard" });
    const host = make("div", { id: "report" }, scorecard);
    // A shadow root keeps the report's names and styles apart from the app's. The library has escaped every word.
    const report = host.attachShadow({ mode: "open" });
    report.innerHTML = `<link rel="stylesheet" href="look.css"><style>${styles}</style>${content}`;
    report.addEventListener("lookup", (event) => offerScorecard(scorecard, /** @type {CustomEvent} */ (event).detail));
    report.querySelector("a")?.addEventListener("click", (event) => {
      event.preventDefault();
      report.getElementById("search")?.focus();
    });
    showOpeners(report);
    offerCharts(report);
    return [host];
  });
}

/** @type {(place: HTMLElement, word: string | undefined) => void} */
function offerScorecard(place, word = "") {
  if (place.dataset.word === word) return;
  place.dataset.word = word;
  const [replies, exact] = [make("div.stack"), make("div.stack")];
  const mode = Object.assign(/** @type {HTMLSelectElement} */ (find("play-mode").cloneNode(true)), { id: "", disabled: false, value: find("play-mode").value });
  const score = () => {
    put(replies);
    fill(exact, scorer, "Finding second guesses", async (onNews) => {
      const sentences = await scorer.ask("scorecard", { word, mode: mode.value }, (news) => {
        if (news.second_guesses) put(replies, ...secondGuesses(news.second_guesses));
        onNews(news.second_guesses ? { task: "Solving it exactly" } : news);
      });
      return sentences.map((text) => sentence(text));
    });
  };
  mode.onchange = () => exact.hasChildNodes() && score();
  const start = Object.assign(button("What to play second", score, "button.primary"), { disabled: !word });
  clear(place, scorer, make("div.entry", {}, start, mode), exact, replies);
}

/** @param {SecondGuesses} secondGuesses */
function secondGuesses({ rows, name, csv }) {
  const likeliest = rows.toSorted((a, b) => b.chance - a.chance).slice(0, LIKELIEST);
  const cells = (/** @type {SecondGuess} */ { row, chance, left, word, guesses }) => [
    tiles(row),
    make("span.barred", {}, bar(chance / likeliest[0].chance), `${(100 * chance).toFixed(1)}%`),
    String(left),
    make("b", {}, make("bdi", {}, word ?? "–")),
    guesses ?? "–",
  ];
  const of = (/** @type {SecondGuess[]} */ some) => table(["Colours", "Chance", "Left", "Play", "Guesses"], some.map(cells));
  return [
    make("div.card.stack", {},
      make("h3", {}, "Its likeliest colours"),
      of(likeliest),
      folded(`All ${counted(rows.length, "pattern")}`, () => [of(rows)]),
      button("Download as CSV", () => download(name, new Blob([csv], { type: "text/csv" })))),
  ];
}
