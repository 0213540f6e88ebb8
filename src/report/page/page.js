// The lookup, the table and the list of changes. Every figure comes ready from the embedded data.

const PAGE_ROWS = 15;

/** @typedef {{columns: Record<string, (string | number | null)[] | undefined>, thousandths: string[]}} Columns */
/** @typedef {{openers: Columns, changes: Columns, letters: string[], same: Record<string, string>, length: number, narrowed: boolean}} Data */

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
  if (value === null) return number(`${column}_lost`, row, table) ? "can lose" : "–";
  if (column.startsWith("is_")) return value ? "yes" : "no";
  if (column.endsWith("_rank")) return grouped(value);
  return table.thousandths.includes(column) ? (value / 1000).toFixed(3) : String(value);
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

/**
 * Rounded down. An opener with no rank is behind all that have one.
 * @param {string} column
 * @param {number} row
 */
function standing(column, row) {
  const ranks = /** @type {(number | null)[]} */ (data.openers.columns[`${column}_rank`]);
  const own = Number(ranks[row]);
  const worse = ranks.filter((rank) => rank === null || rank > own).length;
  if (worse === 0) return own === 1 ? "as good as every other opener" : "in last place";
  if (own === 1) return ranks.indexOf(1) === ranks.lastIndexOf(1) ? "the best opener" : "tied for the best opener";
  const percent = Math.floor((100 * worse) / words.length);
  return `better than ${percent || "under 1"}% of openers`;
}

/** @param {number} row */
function verdict(row) {
  const hard = number("hard_average_guesses_lost", row) ? " It can lose in hard mode." : "";
  if (number("average_guesses_lost", row)) return " can lose, even with perfect play.";
  const rank = number("average_guesses_rank", row);
  if (rank === null) {
    const left = `leaving ${text("expected_remaining", row)} on average`;
    const outside = data.openers.columns.average_guesses_rank ? " It is not among those proven best in guesses." : "";
    return ` is ${standing("expected_remaining", row)} by answers left, ${left}.${outside}${hard}`;
  }
  const extra = Number(number("extra_a_year", row));
  const more = ["under one more guess", "about 1 more guess"][extra] ?? `about ${grouped(extra)} more guesses`;
  const cost = rank === 1 ? `${text("average_guesses", row)} guesses a game` : `${more} a year than the best`;
  return ` is ${standing("average_guesses", row)}; ${cost}.${hard}`;
}

/** @param {string} query */
function lookUp(query) {
  const row = query ? folded.indexOf(query) : words.indexOf(find("h1 .tiles").getAttribute("aria-label") ?? "");
  const count = folded.filter((word) => word.includes(query)).length;
  let sentence = /** @type {(Node | string)[]} */ ([`${grouped(count)} ${count === 1 ? "opener has" : "openers have"} those letters.`]);
  if (row >= 0) sentence = [query ? "" : "For example, ", element("strong", element("bdi", words[row])), verdict(row)];
  else if (count === 0) sentence = whyNothingMatches(query);
  find("#verdict").replaceChildren(...sentence);
  root.dispatchEvent(new CustomEvent("lookup", { detail: words[row] }));

  for (const card of root.querySelectorAll("#scores div")) {
    const column = card.getAttribute("data-column") ?? "";
    const rank = number(`${column}_rank`, row) ? `#${text(`${column}_rank`, row)}` : "";
    card.lastElementChild?.replaceChildren(element("strong", text(column, row)), " ", element("small", rank));
  }
}

// The table

const headings = () => [...root.querySelectorAll("th")].map((cell) => ({ cell, column: cell.dataset.column ?? "" }));
const state = { column: "", reversed: false, first: 0, marked: -1 };
/** @type {number[]} */
let sorted = [];
let matches = sorted;

/** @param {number | undefined} row The last page is filled up with empty rows, to keep its height. */
function tableRow(row) {
  const cells = headings().map(({ cell, column }) => {
    const shown = row === undefined ? "\u00a0" : text(column === "rank" ? `${find("#by").value}_rank` : column, row);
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

/** @param {string} column */
function sortBy(column, reversed = false) {
  Object.assign(state, { column, reversed });
  const isCriterion = [...root.querySelectorAll("#by option")].some((option) => option.getAttribute("value") === column);
  if (isCriterion) find("#by").value = column;
  const ranked = find("#by").value;
  // Best first, which for yes or no is yes. After the ranks come other averages, the unsolved, and the lost.
  const place = words.map((_, row) => {
    const unranked = number(ranked, row) ?? (number(`${ranked}_lost`, row) ? 2e9 : 1e9);
    return number(`${ranked}_rank`, row) ?? words.length + unranked;
  });
  const answersFirst = words.map((_, row) => -Number(number("is_answer", row)));
  const key = isCriterion ? place : words.map((word, row) => (column === "word" ? word : -Number(number(column, row))));
  /** @type {(keys: (string | number)[], a: number, b: number) => number} */
  const compare = (keys, a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]);
  const tie = (/** @type {number} */ a, /** @type {number} */ b) =>
    compare(place, a, b) || (place[a] < 1e9 ? compare(answersFirst, a, b) || compare(words, a, b) : a - b);
  sorted = [...words.keys()].sort((a, b) => (reversed ? -1 : 1) * compare(key, a, b) || tie(a, b));

  const values = sorted.map((row) => number(column, row)).filter((value) => value !== null);
  const direction = values[0] > values[values.length - 1] ? "descending" : "ascending";
  for (const { cell, column: own } of headings()) {
    cell.classList.toggle("ranked", own === ranked);
    if (own === column) cell.setAttribute("aria-sort", direction);
    else cell.removeAttribute("aria-sort");
  }
  filter();
}

// The changes

/** @param {number} row */
function change(row) {
  const value = (/** @type {string} */ column) => number(column, row, data.changes);
  const both = (/** @type {string} */ name) =>
    `${text(`old_${name}`, row, data.changes)} → ${text(`new_${name}`, row, data.changes)}`;
  const [was, is] = [value("was_answer"), value("is_answer")];
  const parts = [
    was === null ? "added" : is === null ? "removed" : was !== is && (is ? "now an answer" : "no longer an answer"),
    `rank ${both("rank")}`,
    (value("old_average_guesses") ?? value("new_average_guesses")) && `guesses ${both("average_guesses")}`,
  ];
  return element("li", element("bdi", text("word", row, data.changes)), `: ${parts.filter(Boolean).join(", ")}`);
}

function listChanges() {
  const list = find("#changes details ul");
  data.changes.columns.word?.forEach((_, row) => list.append(change(row)));
}

/** @param {ParentNode} report It gets a `lookup` event with each word that is looked up. */
export function showOpeners(report) {
  root = report;
  data = JSON.parse(find("#openers").textContent ?? "");
  words = /** @type {string[]} */ (data.openers.columns.word);
  fold = folding();
  folded = words.map(fold);

  root.querySelector("#changes details")?.addEventListener("toggle", listChanges, { once: true });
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
