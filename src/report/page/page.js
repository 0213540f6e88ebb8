// Searches, sorts and pages the table. Every number comes ready from the embedded data.
"use strict";

const PAGE_ROWS = 25;

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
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

/** @type {{columns: Record<string, (string | number)[]>, thousandths: string[]}} */
const data = JSON.parse(find("#openers").textContent ?? "");
const words = /** @type {string[]} */ (data.columns.word);
// A game of Korean jamo spells its words decomposed.
const composed = words.map((word) => word.normalize("NFC"));
const search = /** @type {HTMLInputElement} */ (find("#search"));
const headings = [...document.querySelectorAll("th")].map((cell) => ({
  cell,
  shows: cell.dataset.shows ?? "",
  sortsBy: cell.dataset.sortsBy ?? "",
}));

const state = { heading: headings[0], reversed: false, page: 0 };
let sorted = [...words.keys()];
let matches = sorted;

/**
 * @param {string} column
 * @param {number} row
 * @returns {string}
 */
function text(column, row) {
  const value = data.columns[column][row];
  return data.thousandths.includes(column) ? (Number(value) / 1000).toFixed(3) : String(value);
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} row
 * @returns {HTMLElement[]}
 */
function scorecard(row) {
  const measures = headings.filter(({ cell }) => "measure" in cell.dataset);
  const cards = measures.map(({ cell, shows, sortsBy }) => {
    const rank = `rank ${grouped(Number(data.columns[sortsBy][row]))}`;
    const value = element("dd", element("strong", text(shows, row)), rank);
    const card = element("div", element("dt", cell.textContent ?? ""), value);
    card.className = "card";
    return card;
  });
  const place = ` is number ${grouped(Number(data.columns.rank[row]))} of ${grouped(words.length)}.`;
  return [element("p", element("strong", element("bdi", words[row])), place), element("dl", ...cards)];
}

function draw() {
  const lastPage = Math.max(0, Math.ceil(matches.length / PAGE_ROWS) - 1);
  state.page = Math.min(Math.max(state.page, 0), lastPage);
  const first = state.page * PAGE_ROWS;
  const shown = matches.slice(first, first + PAGE_ROWS);
  const rows = shown.map((row) =>
    element("tr", ...headings.map(({ shows }) => element("td", element("bdi", text(shows, row))))),
  );
  find("tbody").replaceChildren(...rows);

  const range = `${grouped(first + 1)}–${grouped(first + shown.length)} of ${grouped(matches.length)}`;
  find("#showing").textContent = shown.length > 0 ? range : "No rows";
  // Not `disabled`, which would drop the keyboard's focus at the last page.
  find("#previous").setAttribute("aria-disabled", String(state.page === 0));
  find("#next").setAttribute("aria-disabled", String(state.page === lastPage));
}

function filter() {
  const query = search.value.trim().toLowerCase().normalize("NFC");
  matches = sorted.filter((row) => composed[row].includes(query));
  const row = composed.indexOf(query);
  const nothing = matches.length === 0 ? [element("p", "No opener in these lists matches that.")] : [];
  find("#verdict").replaceChildren(...(row >= 0 ? scorecard(row) : nothing));
  state.page = 0;
  draw();
}

function sort() {
  const { heading, reversed } = state;
  const [keys, values] = [data.columns[heading.sortsBy], data.columns[heading.shows]];
  const sign = reversed ? -1 : 1;
  sorted = [...words.keys()].sort((a, b) => sign * (Number(keys[a] > keys[b]) - Number(keys[a] < keys[b])));
  // A measure sorts by its rank, best first, so its values may run either way.
  const descends = values[sorted[0]] > values[sorted[sorted.length - 1]];
  headings.forEach(({ cell }) => cell.removeAttribute("aria-sort"));
  heading.cell.setAttribute("aria-sort", descends ? "descending" : "ascending");
  filter();
}

for (const heading of headings) {
  heading.cell.addEventListener("click", () => {
    state.reversed = state.heading === heading && !state.reversed;
    state.heading = heading;
    sort();
  });
}
for (const [id, step] of Object.entries({ previous: -1, next: 1 })) {
  find(`#${id}`).addEventListener("click", () => {
    state.page += step;
    draw();
  });
}
search.addEventListener("input", filter);
sort();
