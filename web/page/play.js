// The Play screen: the game's state, and what changes it.

import { showBoards, showDraft } from "./board.js";
import { button, COLOURS, counted, fault, find, isolated, make, put, sentence, speak } from "./dom.js";
import { Cancelled, Engine, quick } from "./engines.js";
import * as hints from "./hints.js";
import { askForAnswer, reviewGame } from "./review.js";
import { read, watch, write } from "./store.js";
import { clear, fill } from "./work.js";

/** @import { About, Fits, Game } from "./questions.js" */

const NEXT_COLOUR = /** @type {Record<string, string>} */ ({ B: "Y", Y: "G", G: "B" });
const adviser = new Engine();
const input = find("guess");
const levels = /** @type {RadioNodeList} */ (document.forms.namedItem("hints")?.elements.namedItem("level"));

/** @type {Game} */
let game;
/** @type {Game | undefined} The last game that was cleared away, for Undo to bring back. */
let cleared;
/** Of a word. Each length has its own saved game, so that trying other lists loses none. */
let length = 0;

/** @param {About} about */
export async function start(about) {
  [length, cleared, input.value] = [about.length, undefined, ""];
  adviser.warmUp();
  await restore();
}

async function restore() {
  const [games, settings] = await Promise.all([read("game"), read("setting")]);
  game = games.get(String(length)) ?? { mode: "normal", boards: 1, turns: [] };
  levels.value = settings.get("hints") ?? "count";
  await show();
}

/** @param {Partial<Game>} changes */
function change(changes) {
  game = { ...game, ...changes };
  write("game", [[String(length), game]]);
  return show();
}

/** @param {number} boards */
function newGame(boards) {
  if (game.turns.length > 0) cleared = game;
  type("");
  change({ boards, turns: [] });
}

/** @type {(board: number, turn: number, pattern: string) => void} */
function recolour(board, turn, pattern) {
  change({ turns: game.turns.with(turn, { ...game.turns[turn], patterns: game.turns[turn].patterns.with(board, pattern) }) });
}

/** @type {import("./board.js").Paint} */
function paint(board, turn, position, symbol) {
  const symbols = [...game.turns[turn].patterns[board]];
  symbols[position] = symbol ?? NEXT_COLOUR[symbols[position]];
  speak(COLOURS[symbols[position]]);
  recolour(board, turn, symbols.join(""));
}

/** @param {string} text */
async function type(text) {
  if (input.value !== text) input.value = text;
  put(find("guess-fault"));
  await drawDraft();
}

const drawDraft = () => quick.ask("tiles", { text: input.value.trim() }).then(showDraft, () => {});

/** @returns {Promise<boolean>} Whether what is typed became a turn. */
async function add() {
  const text = input.value;
  [input.value, find("fits").ariaBusy] = ["", "true"];
  try {
    const turn = await quick.ask("turn", { game, text });
    await change({ turns: [...game.turns, turn] });
    find("guess-form").scrollIntoView({ block: "nearest" });
    return true;
  } catch (error) {
    [input.value, find("fits").ariaBusy] = [text, "false"];
    put(find("guess-fault"), ...isolated(/** @type {Error} */ (error).message));
    return false;
  }
}

/** @param {string} word */
function choose(word) {
  type(word);
  add();
}

const actions = {
  paint,
  win: (/** @type {number} */ board) => recolour(board, game.turns.length - 1, "G".repeat(length)),
  /** @type {(board: number, position: number) => Promise<void>} A tap on a whole word enters it too. */
  async paintDraft(board, position) {
    if (find("boards").querySelector(".draft :empty")) input.focus();
    else if (await add()) paint(board, game.turns.length - 1, position);
  },
};

async function show() {
  const asked = game;
  Object.assign(find("play-mode"), { value: game.boards > 1 ? "normal" : game.mode, disabled: game.boards > 1 });
  find("board-count").value = String(game.boards);
  find("undo").ariaDisabled = String(game.turns.length === 0 && !cleared);
  find("fits").ariaBusy = "true";
  try {
    const fits = await quick.ask("fits", asked);
    if (asked !== game) return;
    showBoards(fits, length, actions);
    tell(fits);
    drawDraft();
  } catch (error) {
    if (error instanceof Cancelled) return;
    [find("boards"), find("words")].forEach((place) => put(place));
    clear(find("advice"), adviser);
    put(find("fits"), make("h2", {}, "This game does not suit these lists"), fault(error));
  }
  find("fits").ariaBusy = "false";
}

/** @param {Fits} fits */
function tell({ boards, limit }) {
  const open = boards.filter((board) => !board.won);
  const turns = Math.max(...boards.map((board) => board.rows.length));
  const stuck = boards.findIndex((board) => board.conflict);
  const conflict = boards[stuck]?.conflict;
  const isGoing = open.length > 0 && !conflict;
  const guesses = boards[0].rows.map((row) => row.word).join(" ");
  const review = () => (isGoing ? askForAnswer : reviewGame)({ mode: game.mode, guesses, answer: "" });
  const isOver = !conflict && (open.length === 0 || turns >= limit);

  let news = [/** @type {import("./dom.js").Child} */ (make("h2", {}, `Solved in ${counted(turns, "guess")}`))];
  if (conflict) news = hints.contradiction(conflict, boards.length > 1 ? `board ${stuck + 1}` : "these colours", (turn, pattern) => recolour(stuck, turn, pattern));
  else if (isGoing) news = hints.counts(open);
  const notes = [...new Set(boards.flatMap((board) => board.notes ?? []))].map((note) => sentence(note, "p.note"));
  put(find("fits"), ...news, ...notes, isOver && boards.length === 1 && button("Review this game", review, "button.primary"));
  [find("guess-form").hidden, find("hints").hidden] = [open.length === 0, !isGoing];
  input.placeholder = turns < limit ? `Guess ${turns + 1} of ${limit}` : "No guesses are left; play on";

  const listed = isGoing && ["words", "advice"].includes(levels.value) ? open : [];
  put(find("words"), ...listed.flatMap((board) => hints.words(board, boards.length > 1 ? ` on board ${boards.indexOf(board) + 1}` : "", choose)));
  if (!isGoing || levels.value !== "advice") return void clear(find("advice"), adviser);
  fill(find("advice"), adviser, "Searching", async (onNews) => {
    const advice = await adviser.ask("advice", game, onNews);
    speak(`Best: ${advice.best?.word}`);
    return hints.advice(advice, choose);
  });
}

input.oninput = () => type(input.value);
find("guess-form").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) add();
  else input.focus();
};
// A tap on a tile must not close the on-screen keyboard, which would move the next tile.
find("boards").onmousedown = (event) => document.activeElement === input && event.preventDefault();
find("undo").onclick = () => change(game.turns.length > 0 ? { turns: game.turns.slice(0, -1) } : { ...cleared });
find("new-game").onclick = () => newGame(game.boards);
find("board-count").onchange = () => newGame(Number(find("board-count").value));
find("play-mode").onchange = () => change({ mode: find("play-mode").value });
find("hints").onchange = () => {
  write("setting", [["hints", levels.value]]);
  show();
};
watch("game", () => length > 0 && restore());
