// The games that are kept on the device. Each keeps the figures that it had then, whatever the lists are now.

import { bar, button, counted, find, folded, make, put, table } from "./dom.js";
import { Engine, quick } from "./engines.js";
import { download } from "./save.js";
import { read, remove, watch, write } from "./store.js";
import { fill } from "./work.js";

/** @import { Averages, Upload } from "./questions.js" */

const judge = new Engine();
const oldestFirst = async () => [...(await read("kept")).values()].sort((a, b) => a.time - b.time);

/**
 * Judges and keeps the games of a `file`. A game's words are its name, so none is kept twice.
 * @param {Element} place
 * @param {string} mode
 * @param {Upload} file
 */
export function keep(place, mode, file) {
  return fill(place, judge, "Judging turns", async (onNews) => {
    const games = await judge.ask("judge", { mode, games: file.name }, onNews, [file]);
    const last = Math.max(Date.now(), ((await oldestFirst()).at(-1)?.time ?? 0) + games.length);
    const timed = games.map((game, i) => ({ ...game, time: last - games.length + 1 + i }));
    const added = await write("kept", timed.map((game) => [game.line, game]), { replace: false });
    if (added === undefined) throw new Error("Nothing was kept, since this device cannot save it.");
    await showRecord();
    return [`Kept ${counted(added, "game")}${added < games.length ? `; ${counted(games.length - added, "game")} had been kept before` : ""}.`];
  });
}

/** @param {Averages} averages */
function figures({ games, lost, guesses, cost, luck, is_exact }) {
  /** @type {(value: string | null, name: string) => HTMLElement} */
  const figure = (value, name) => make("p", {}, make("strong", {}, value ?? "–"), " ", make("small", {}, name));
  return [
    make("div.figures", {}, figure(guesses, "guesses a game"), figure(cost, "more than the best choices"), figure(luck, "luck; 50 is average")),
    make("p.meaning", {}, `${counted(games, "game")}, ${lost} not won in time.${is_exact ? "" : " The cost of some choices is an estimate."}`),
  ];
}

/** @param {Averages[]} runs */
function overTime(runs) {
  const most = Math.max(...runs.map((run) => Number(run.guesses)));
  const rows = runs.map(({ games, guesses, cost, luck }, i) => {
    const first = i * runs[0].games + 1;
    return [games > 1 ? `${first}–${first + games - 1}` : `${first}`, make("span.barred", {}, bar(Number(guesses) / most), guesses), cost, luck ?? "–"];
  });
  return table(["Games", "Guesses", "Cost", "Luck"], rows);
}

export async function showRecord() {
  const games = await oldestFirst();
  find("export").disabled = games.length === 0;
  if (games.length === 0) return put(find("record"), make("p", {}, "Keep a game after its review, and your averages appear here."));
  const { all, runs } = await quick.ask("averages", { games: games.map((game) => game.outcome) });
  const item = (/** @type {(typeof games)[0]} */ { line, time }) => {
    const drop = button("Remove", () => confirm(`Remove “${line}”?`) && remove("kept", line).then(showRecord));
    const day = new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
    return make("div.spread", {}, make("p", {}, make("bdi", {}, line), make("br"), make("small", {}, `Kept ${day}`)), drop);
  };
  put(find("record"), ...figures(all), runs.length > 1 && overTime(runs), folded("Every game", () => games.toReversed().map(item)));
}

find("export").onclick = async () => {
  const lines = (await oldestFirst()).map((game) => `${game.line}\n`);
  download("games.txt", new Blob(lines, { type: "text/plain" }));
};
find("import").onchange = async () => {
  const file = find("import").files?.[0];
  if (file) keep(find("imported"), find("review-mode").value, { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  find("import").value = "";
};
watch("kept", showRecord);
