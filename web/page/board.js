// The boards of a game in progress, whose tiles are buttons.

import { button, COLOURS, counted, find, make, put } from "./dom.js";

/** @import { Board, Fits } from "./questions.js" */
/** @typedef {(board: number, turn: number, position: number, symbol?: string) => void} Paint With no symbol, the next colour. */

/** @type {(board: number, turn: number, position: number) => string} */
const tileId = (board, turn, position) => `tile-${board}-${turn}-${position}`;

/**
 * @param {Board} board
 * @param {number} index
 * @param {Paint} paint
 */
function playedRows({ rows, conflict }, index, paint) {
  const fix = conflict?.corrections[0];
  return rows.map(({ word, tiles, pattern }, turn) => {
    const buttons = tiles.map((letter, position) => {
      const colour = COLOURS[pattern[position]];
      const isSuspect = (fix ?? conflict)?.turn === turn && fix?.row.pattern[position] !== pattern[position];
      const tile = button(letter, () => paint(index, turn, position), `button.tile.${colour}${isSuspect ? ".suspect" : ""}`);
      return Object.assign(tile, {
        id: tileId(index, turn, position),
        ariaLabel: `${letter}, ${colour}${isSuspect ? ", perhaps wrong" : ""}`,
        // A row is one stop for the Tab key.
        tabIndex: position === 0 ? 0 : -1,
        onkeydown(/** @type {KeyboardEvent} */ event) {
          const right = tile.matches(":dir(rtl)") ? -1 : 1;
          const step = { ArrowLeft: [0, -right], ArrowRight: [0, right], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
          if (event.ctrlKey || event.metaKey || event.altKey) return;
          if (step) find(tileId(index, turn + step[0], position + step[1]))?.focus();
          else if (event.key.toUpperCase() in COLOURS) paint(index, turn, position, event.key.toUpperCase());
          else return;
          event.preventDefault();
        },
      });
    });
    return make("div.row", { dir: "auto", role: "group", ariaLabel: `Guess ${turn + 1}, ${word}` }, ...buttons);
  });
}

/**
 * @param {Fits} fits
 * @param {number} length Of a word.
 * @param {{paint: Paint, paintDraft: (board: number, position: number) => void, win: (board: number) => void}} actions
 */
export function showBoards({ boards, limit }, length, { paint, paintDraft, win }) {
  const focused = document.activeElement?.id;
  const blank = (/** @type {string} */ kind, /** @type {(position: number) => void} */ onTap) => {
    const tiles = Array.from({ length }, (_, position) => make("span.tile", { onclick: () => onTap(position) }));
    return make(`div.row.${kind}`, { dir: "auto", ariaHidden: "true" }, ...tiles);
  };
  const shown = boards.map((board, index) => {
    const rows = playedRows(board, index, paint);
    const canWin = !board.won && rows.length > 0;
    const allGreen = Object.assign(button("✓", () => win(index), "button.win"), { title: "All green", ariaLabel: "Make the last guess all green" });
    const last = canWin && make("div.last", {}, rows.pop(), allGreen);
    const draft = !board.won && blank("draft", (position) => paintDraft(index, position));
    const unused = Array.from({ length: limit - board.rows.length - Number(!board.won) }, () => blank("unused", () => find("guess").focus()));
    const state = board.won ? "won" : board.conflict ? "nothing fits" : counted(board.answers.length, "answer");
    const caption = boards.length > 1 && make("small", {}, `Board ${index + 1}: ${state}`);
    return make("div.board", { role: "group", ariaLabel: `Board ${index + 1}` }, caption, ...rows, last, draft, ...unused);
  });
  find("boards").className = boards.length > 1 ? "several" : "";
  put(find("boards"), ...shown);
  if (focused?.startsWith("tile-")) find(focused)?.focus();
}

/** @param {string[]} letters What is being typed. */
export function showDraft(letters) {
  for (const row of find("boards").querySelectorAll(".draft")) {
    [...row.children].forEach((tile, position) => put(tile, letters[position]));
  }
}
