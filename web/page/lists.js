// The Lists screen. A choice is put in use, and saved, only once the reader has accepted it.

import { button, fault, find, make, notice, put, sentence } from "./dom.js";
import { Cancelled, Engine, useLists } from "./engines.js";
import { fillFromRanking, forgetRanking, ranker } from "./ranking.js";
import { download } from "./save.js";
import { read, watch, write } from "./store.js";
import { clear, fill } from "./work.js";

/** @import { About } from "./questions.js" */
/** @typedef {import("./store.js").Value<"lists">} Choice */

/** @type {Choice} */
const DEFAULT = { options: [["lists", "today"]], files: [] };
const ROLES = {
  history: ["History", "Past answers, which weight the others"],
  words: ["Words", "One list for both guesses and answers"],
  answers: ["Answers", "The words that may be the secret"],
  guesses: ["Guesses", "The words that may be played"],
  weights: ["Weights", "A number for each answer"],
};
const form = /** @type {HTMLFormElement} */ (/** @type {HTMLElement} */ (find("lists-form")));

/** @type {Choice["files"]} Those in the form, which may not be in use. */
let files = [];
/** @type {Engine | undefined} While it reads. */
let reader;
/** @type {(about: About) => Promise<void>} */
let onChange;
/** The day on which the lists were read. */
let day = "";

function today() {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

async function siteHistory() {
  const file = await fetch("history.csv");
  if (!file.ok) throw new Error(`this site’s past answers cannot be fetched (status ${file.status})`);
  return { role: "history", name: "this site", bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** @param {Choice} choice */
async function sourceOf(choice) {
  const options = Object.fromEntries(choice.options);
  // The build shows this choice only if it publishes a history. A saved choice may be from a release that did.
  const published = options["site-history"] && !find("site-history").hidden ? [await siteHistory()] : [];
  const named = [...published, ...choice.files].map((file, i, all) =>
    ({ ...file, name: all.findIndex(({ name }) => name === file.name) < i ? `${file.name} (${file.role})` : file.name }));
  day = today();
  return { options: { ...options, ...Object.fromEntries(named.map(({ role, name }) => [role, name])), today: day }, files: named };
}

/** @type {(choice: Choice, engine?: Engine) => Promise<void>} It fails, and changes nothing, if the reader refuses. */
async function use(choice, engine = new Engine()) {
  reader?.stop();
  reader = engine;
  const source = await sourceOf(choice);
  if (reader !== engine) throw new Cancelled();
  const about = await engine.load(source);
  reader = undefined;
  useLists(source, engine);
  put(find("in-use"), make("h3.label", {}, "In use"), sentence(about.description), ...about.notes.map((note) => sentence(note, "p.note")));
  forgetRanking();
  clear(find("ranked"), ranker);
  await onChange(about);
}

function useForm() {
  const options = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value);
  const [choice, engine] = [{ options, files }, new Engine()];
  showFiles();
  fill(find("unread"), engine, "Reading", async () => {
    try {
      await use(choice, engine);
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      find("reading").setAttribute("open", "");
      return [fault(error), make("p.meaning", {}, "The lists in use have not changed. Remove the file, or say below how to read it.")];
    }
    await write("lists", [["chosen", choice]]);
    return [];
  });
}

/** @type {(role: string, file?: File) => Promise<void>} With no file, it empties the role. */
async function choose(role, file) {
  const added = file ? [{ role, name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }] : [];
  files = [...files.filter((other) => other.role !== role), ...added];
  useForm();
}

function showFiles() {
  const focused = document.activeElement?.id;
  const slots = Object.entries(ROLES).map(([role, [title, meaning]]) => {
    const [file, id] = [files.find((file) => file.role === role), `file-${role}`];
    const input = /** @type {HTMLInputElement} */ (make("input.unseen", { id, type: "file", ariaLabel: `${title} file` }));
    input.onchange = (event) => {
      event.stopPropagation();
      choose(role, input.files?.[0]);
    };
    const remove = Object.assign(button("Remove", () => choose(role)), { id, ariaLabel: `Remove the ${role} file` });
    const about = make("p", {}, make("b", {}, title), make("small", {}, file ? make("bdi", {}, file.name) : meaning));
    const slot = make(`div.spread${file ? ".filled" : ""}`, {}, about, file ? remove : make("label.button", {}, "Choose", input));
    slot.dataset.role = role;
    return slot;
  });
  put(find("files"), ...slots);
  if (focused?.startsWith("file-")) find(focused).focus();
}

async function restore() {
  const choice = (await read("lists")).get("chosen") ?? DEFAULT;
  const options = Object.fromEntries(choice.options);
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    if (["radio", "checkbox"].includes(field.type)) field.checked = options[field.name] === field.value;
    else field.value = options[field.name] ?? "";
  }
  files = choice.files;
  showFiles();
  try {
    await use(choice);
  } catch (error) {
    if (error instanceof Cancelled) return;
    await use(DEFAULT);
    notice(`Your saved lists cannot be read, so today’s are in use: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {typeof onChange} listener It is called whenever lists are put in use. */
export async function startLists(listener) {
  onChange = listener;
  watch("lists", restore);
  // An installed app may stay open overnight, and a history counts the days before today.
  document.addEventListener("visibilitychange", () => document.hidden || day === today() || restore());
  await restore();
}

form.onchange = useForm;
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  // Otherwise the browser would leave the app to show the file.
  event.preventDefault();
  const role = /** @type {Element} */ (event.target).closest("[data-role]")?.getAttribute("data-role");
  if (!find("lists-screen").hidden) choose(role ?? "words", file);
});
for (const [id, name] of Object.entries({ "ranking-by-guesses": "openers-by-guesses.csv", ranking: "openers.csv" })) {
  find(id).onclick = () =>
    fillFromRanking(find("ranked"), ({ files }) => {
      download(name, new Blob([files[name]], { type: "text/csv" }));
      return [];
    });
}
