// The lookup, the table and the list of changes. Every figure comes ready from the embedded data.

const PAGE_ROWS = 15;
const FIRST_CHANGES = 5;
const [GUESSES, HARD] = ["average_guesses", "hard_average_guesses"];

/** @typedef {{columns: Record<string, (string | number | null)[] | undefined>, thousandths: string[]}} Columns */
/**
 * @typedef {object} Data
 * @property {Columns} openers The best in guesses first. Their figures in guesses are text, with any sign.
 * @property {Record<string, {proven: number, known: number} | undefined>} modes By column: the ranks that are proven, and the openers that have a figure.
 * @property {Columns} changes The most important first.
 * @property {string} changedRank What their ranks rank.
 * @property {string[]} letters
 * @property {Record<string, string>} same
 * @property {string} language
 * @property {number} length
 * @property {boolean} narrowed
 */

// One report is shown at a time, and `showOpeners` sets these for it.
/** @type {ParentNode} */
let root;
/** @type {Data} */
let data;
/** @type {string[]} */
let words;
/** @type {string[]} Each of `words`, as `fold` spells it. */
let folded;
/** @type {(typed: string) => string} */
let fold;

/**
 * @param {string} selector
 * @returns {HTMLInputElement}
 */
function find(selector) {
  return /** @type {HTMLInputElement} */ (root.querySelector(selector));
}

/**
 * Strings become text nodes, never markup.
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {string} column
 * @param {number} row
 * @returns {number | null}
 */
function number(column, row, table = data.openers) {
  return /** @type {number | null} */ (table.columns[column]?.[row] ?? null);
}

/**
 * @param {string} column
 * @param {number} row
 * @returns {string}
 */
function text(column, row, table = data.openers) {
  const value = number(column, row, table);
  if (value === null) return column === HARD && row >= 0 ? "not searched" : "–";
  if (column.startsWith("is_")) return value ? "yes" : "no";
  if (column.endsWith("_rank")) return grouped(value);
  return table.thousandths.includes(column) ? (value / 1000).toFixed(3) : String(value);
}

/** @type {(column: string, row: number) => number | null} */
const rankBy = (column, row) => number(`${column}_rank`, row);

/** @type {(column: string, row: number) => boolean} Only a word that can lose has a figure and no rank. */
const canLose = (column, row) => number(column, row) !== null && rankBy(column, row) === null;

/** @type {(column: string, row: number) => boolean} */
const isProven = (column, row) => Number(rankBy(column, row)) <= (data.modes[column]?.proven ?? Infinity);

/** @type {(column: string, row: number, prefix?: string) => string} A rank, and how far it can be trusted. */
function rankText(column, row, prefix = "") {
  const [rank, known] = [rankBy(column, row), Number(data.modes[column]?.known)];
  if (rank === null) return "";
  const plain = prefix + grouped(rank);
  if (isProven(column, row)) return plain;
  return known < words.length ? `${plain} of ${grouped(known)}` : `≈ ${plain}`;
}

// Letters

/** @returns {(typed: string) => string} One spelling for all that the game cannot tell apart. */
function folding() {
  const same = new Map(Object.entries(data.same));
  const longerSame = [...same].filter(([typed]) => [...typed].length > 1);
  const hasJamo = data.letters.some((letter) => /^[\u1100-\u11ff]$/.test(letter));
  return (typed) => {
    const letters = [...typed.normalize("NFC")].map((c) => same.get(c) ?? c.toLowerCase()).join("");
    const word = longerSame.reduce((word, [from, to]) => word.split(from).join(to), letters);
    return hasJamo ? word.replace(/[가-힣]/g, (syllable) => syllable.normalize("NFD")) : word;
  };
}

/** @param {string} word */
function withoutAccents(word) {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/**
 * @param {string} query
 * @returns {(Node | string)[]}
 */
function whyNothingMatches(query) {
  const bare = withoutAccents(query);
  const similar = words.find((_, row) => withoutAccents(folded[row]) === bare);
  if (similar) return ["Accents make different letters in these lists. Did you mean ", element("bdi", similar), "?"];
  const longestFirst = [...data.letters].sort((a, b) => b.length - a.length);
  let length = 0;
  for (let rest = query; rest; length++) {
    const letter = longestFirst.find((letter) => rest.startsWith(letter));
    if (!letter) return ["No word in these lists has “", element("bdi", [...rest][0]), "”."];
    rest = rest.slice(letter.length);
  }
  if (length > data.length) return [`That has ${length} letters, and the words have ${data.length}.`];
  if (length < data.length) return ["No opener has those letters in that order."];
  const why = data.narrowed ? " is not among the openers that were ranked." : " is not an allowed guess in these lists.";
  return [element("bdi", find("#search").value.trim()), why];
}

// The lookup

/** @param {number} row Its place in guesses, rounded down. An opener that can lose is behind all the others. */
function standing(row) {
  const ranks = words.map((_, other) => rankBy(GUESSES, other) ?? Infinity);
  const [own, isSure] = [ranks[row], isProven(GUESSES, row)];
  const worse = ranks.filter((rank) => rank > own).length;
  const is = isSure ? "is" : "seems to be";
  if (worse === 0) return own === 1 ? `${is} as good as every other opener` : `${is} in last place`;
  if (own === 1) {
    const best = ranks.indexOf(1) === ranks.lastIndexOf(1) ? "the best opener" : "tied for the best opener";
    return isSure ? `is ${best}` : `is ${best} found, but that is not proven`;
  }
  const percent = Math.floor((100 * worse) / words.length);
  return percent === 0 ? `${is} among the worst 1% of openers` : `is better than ${isSure ? "" : "about "}${percent}% of openers`;
}

/** @type {(row: number) => (Node | string)[]} */
function verdict(row) {
  if (canLose(GUESSES, row)) return [" can lose, even with perfect play."];
  const extra = rankBy(GUESSES, row) === 1 ? null : number("extra_a_year", row);
  const more = ["under one more guess", "about 1 more guess"][Number(extra)] ?? `about ${grouped(Number(extra))} more guesses`;
  const cost = extra === null ? [`${text(GUESSES, row)} guesses a game`] : [`${more} a year than `, element("bdi", words[0])];
  const estimate = number("is_estimate", row) ? " That is an estimate." : "";
  return [` ${standing(row)}; `, ...cost, `.${estimate}${canLose(HARD, row) ? " It can lose in hard mode." : ""}`];
}

/** @param {string} query */
function lookUp(query) {
  const row = query ? folded.indexOf(query) : 0;
  const count = folded.filter((word) => word.includes(query)).length;
  let sentence = /** @type {(Node | string)[]} */ ([`${grouped(count)} ${count === 1 ? "opener has" : "openers have"} those letters.`]);
  if (row >= 0) sentence = [query ? "" : "For example, ", element("strong", element("bdi", words[row])), ...verdict(row)];
  else if (count === 0) sentence = whyNothingMatches(query);
  find("#verdict").replaceChildren(...sentence);
  root.dispatchEvent(new CustomEvent("lookup", { detail: words[row] }));

  for (const card of root.querySelectorAll("#scores div")) {
    const column = card.getAttribute("data-column") ?? "";
    card.lastElementChild?.replaceChildren(element("strong", text(column, row)), " ", element("small", rankText(column, row, "#")));
  }
}

// The table

const headings = () => [...root.querySelectorAll("th")].map((cell) => ({ cell, column: cell.dataset.column ?? "" }));
const state = { ranked: "", column: "", reversed: false, first: 0, marked: -1 };
/** @type {number[]} */
let sorted = [];
let matches = sorted;

/** @param {number | undefined} row The last page is filled up with empty rows, to keep its height. */
function tableRow(row) {
  const cells = headings().map(({ cell, column }) => {
    const shown = row === undefined ? "\u00a0" : column === "rank" ? rankText(state.ranked, row) || "–" : text(column, row);
    return Object.assign(element("td", element("bdi", shown)), { className: cell.className });
  });
  const kind = row === undefined ? "filler" : row === state.marked ? "marked" : "";
  return Object.assign(element("tr", ...cells), { className: kind });
}

/** @param {number} index A row of the page to show. */
function draw(index) {
  const start = (/** @type {number} */ row) => Math.max(0, row - (row % PAGE_ROWS));
  const last = start(matches.length - 1);
  const first = (state.first = Math.min(start(index), last));
  const rows = Array.from({ length: Math.min(PAGE_ROWS, words.length) }, (_, i) => tableRow(matches[first + i]));
  find("tbody").replaceChildren(...rows);

  const range = `${grouped(first + 1)}–${grouped(Math.min(first + PAGE_ROWS, matches.length))}`;
  const none = find("#show").value ? `No rows among ${find("#show :checked").textContent?.toLowerCase()}` : "No rows";
  find("#showing").textContent = matches.length > 0 ? `${range} of ${grouped(matches.length)}` : none;
  // Not `disabled`, which would drop the keyboard's focus at the last page.
  for (const [id, end] of Object.entries({ first: 0, previous: 0, next: last, last })) {
    find(`#${id}`).setAttribute("aria-disabled", String(first === end));
  }
}

function filter() {
  const [query, only] = [fold(find("#search").value.trim()), find("#show").value];
  matches = sorted.filter((row) => folded[row].includes(query) && (!only || number(only, row)));
  state.marked = -1;
  lookUp(query);
  draw(0);
}

/**
 * Where each row goes, the best first, which for yes or no is yes. A word with no figure has no place.
 * @param {string} column
 * @returns {(number | null)[]}
 */
function places(column) {
  if (column.startsWith("is_")) return words.map((_, row) => -Number(number(column, row)));
  // In normal mode the rows are in order already, even where the recommendation itself can lose.
  const firstLoser = column === GUESSES ? 1 : 1 + words.length;
  return words.map((_, row) => (canLose(column, row) ? firstLoser + row : rankBy(column, row)));
}

/** @type {(column: string, sign: number) => (a: number, b: number) => number} Rows with no place are last either way. */
function comparing(column, sign) {
  if (column === "word") {
    const { compare } = new Intl.Collator([data.language, "en"]);
    return (a, b) => sign * compare(words[a], words[b]);
  }
  const keys = places(column).map((place) => (place === null ? Number.MAX_SAFE_INTEGER : sign * place));
  return (a, b) => keys[a] - keys[b];
}

/** @param {string} column Ties go by the ranking that is chosen, and then by guesses. */
function sortBy(column, reversed = false) {
  if (root.querySelector(`#by [value=${column}]`)) find("#by").value = column;
  Object.assign(state, { ranked: find("#by").value, column, reversed });
  const [compare, breakTie] = [comparing(column, reversed ? -1 : 1), comparing(state.ranked, 1)];
  sorted = [...words.keys()].sort((a, b) => compare(a, b) || breakTie(a, b));

  // Words and figures in guesses are text, and rise from the best.
  const falls = Number(number(column, sorted[0])) > Number(number(column, sorted[sorted.length - 1]));
  const isDescending = column === "word" || column in data.modes ? reversed : falls;
  for (const { cell, column: own } of headings()) {
    cell.classList.toggle("ranked", own === state.ranked);
    if (own === column) cell.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    else cell.removeAttribute("aria-sort");
  }
  find("th[data-column=rank]").textContent = `Rank by ${find("#by :checked").dataset.label}`;
  filter();
}

// The changes

/** @type {(row: number, opener: number | undefined) => HTMLElement} `opener` is the word's row now, unless it has gone. */
function change(row, opener) {
  const value = (/** @type {string} */ column) => number(column, row, data.changes);
  const shown = (/** @type {string} */ column) => text(column, row, data.changes);
  const [was, is] = [value("was_answer"), value("is_answer")];
  const [then, now] = [shown("old_average_guesses"), opener === undefined ? "" : text(GUESSES, opener)];
  const before = value("old_average_guesses") === null ? "now" : then === now ? "still" : `${then} →`;
  const parts = [
    was === null ? "added" : is === null ? "removed" : was !== is && (is ? "now an answer" : "no longer an answer"),
    now && `guesses ${before} ${now}`,
    value("old_rank") !== value("new_rank") && `${data.changedRank} ${shown("old_rank")} → ${shown("new_rank")}`,
  ];
  return element("li", element("bdi", shown("word")), `: ${parts.filter(Boolean).join(", ")}`);
}

/** @param {number} most How many the list is to have. */
function listChanges(most) {
  const [list, changed] = [find("#changed"), /** @type {string[]} */ (data.changes.columns.word)];
  const rows = new Map(words.map((word, row) => [word, row]));
  for (let row = list.children.length; row < Math.min(most, changed.length); row++) list.append(change(row, rows.get(changed[row])));
  find("#changes button").hidden = most >= changed.length;
}

/** @param {ParentNode} report It gets a `lookup` event with each word that is looked up. */
export function showOpeners(report) {
  root = report;
  data = JSON.parse(find("#openers").textContent ?? "");
  words = /** @type {string[]} */ (data.openers.columns.word);
  fold = folding();
  folded = words.map(fold);

  if (data.changes.columns.word) listChanges(FIRST_CHANGES);
  root.querySelector("#changes button")?.addEventListener("click", () => {
    listChanges(Infinity);
    find("#changed").focus();
  });
  for (const { cell, column } of headings()) {
    cell.querySelector("button")?.addEventListener("click", () => sortBy(column, state.column === column && !state.reversed));
  }
  find("#first").addEventListener("click", () => draw(0));
  find("#previous").addEventListener("click", () => draw(state.first - PAGE_ROWS));
  find("#next").addEventListener("click", () => draw(state.first + PAGE_ROWS));
  find("#last").addEventListener("click", () => draw(matches.length));
  find("#row").addEventListener("input", () => {
    const index = Math.min(Math.floor(Number(find("#row").value)), matches.length) - 1;
    state.marked = matches[index] ?? -1;
    draw(index);
  });
  find("#by").addEventListener("change", () => sortBy(find("#by").value));
  find("#show").addEventListener("change", filter);
  find("#search").addEventListener("input", filter);
  sortBy(find("#by").value);
}
