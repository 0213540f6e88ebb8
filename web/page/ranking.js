// The ranking of the lists in use. It may take a long search, so the report and the downloads share one.

import { Engine } from "./engines.js";
import { fill } from "./work.js";

/** @import { Child } from "./dom.js" */
/** @import { News, Ranking } from "./questions.js" */

const engine = new Engine();
/** Whoever comes second joins the search, and does not start it again. */
export const ranker = { cancel() {}, stop: () => engine.stop() };

/** @type {Promise<Ranking> | undefined} */
let ranking;
/** @type {Map<Element, (news: News) => void>} */
const watchers = new Map();
/** @type {News} */
let latest = {};

/** For when other lists are put in use. */
export function forgetRanking() {
  ranking = undefined;
}

async function rank() {
  latest = {};
  try {
    const reply = await engine.ask("ranking", {}, (news) => {
      latest = { task: latest.task, ...news };
      watchers.forEach((onNews) => onNews(latest));
    });
    // The search's memory is of no further use.
    engine.stop();
    return reply;
  } catch (error) {
    forgetRanking();
    throw error;
  }
}

/** @type {(place: Element, use: (ranking: Ranking) => Child[] | Promise<Child[]>) => Promise<void>} */
export const fillFromRanking = (place, use) =>
  fill(place, ranker, "Ranking every opener", async (onNews) => {
    ranking ??= rank();
    watchers.set(place, onNews);
    onNews(latest);
    return use(await ranking);
  });
