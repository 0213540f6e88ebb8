// Measures the built app in Chromium: its size, a first visit, and the wait for advice. WORDLAB names
// the binary, which colours the guesses.
//
// Chromium's CPU throttling leaves workers at full speed. So to slow the CPU four times, this stops the
// whole browser for three quarters of every 8 ms, which needs a Unix.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "./browsers.mjs";
import { BUILT, serve, settled, tap } from "./site.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const OPENERS = ["slate", "crane", "adieu"];
/** Each opener meets every Nth answer, so a position comes up about as often as it does in play. */
const EVERY = 80;
const VISITS = 5;

/** @type {(name: string, times: number[]) => void} */
function report(name, times) {
  const at = (/** @type {number} */ share) => [...times].sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`  ${name}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, longest ${at(1)} ms, of ${times.length}`);
}

/** @type {(group: number) => () => Promise<void>} Slows a process group, and returns what ends that. */
function slowDown(group) {
  let isSlow = true;
  const slowing = (async () => {
    while (isSlow) {
      const start = performance.now();
      await sleep(2);
      process.kill(-group, "SIGSTOP");
      await sleep(3 * (performance.now() - start));
      process.kill(-group, "SIGCONT");
    }
  })();
  return () => ((isSlow = false), slowing);
}

/** @type {(page: Page, clue: string) => Promise<number>} From Enter until the advice is in the page. */
const timeAdvice = (page, clue) =>
  page.$eval("input#guess", (input, clue) => new Promise((resolve) => {
    const start = performance.now();
    const check = () => document.querySelector("[aria-busy=true]") || resolve(performance.now() - start);
    new MutationObserver(check).observe(/** @type {Element} */ (document.querySelector("#advice")), { childList: true });
    Object.assign(input, { value: clue }).form?.requestSubmit();
  }), clue);

const answers = readFileSync(join(import.meta.dirname, "../data/nyt/answers.txt"), "utf8").trim().split("\n");
const clues = answers.filter((_, i) => i % EVERY === 0).flatMap((answer) => OPENERS.filter((opener) => opener !== answer).map((opener) => {
  const line = ["review", opener, "--answer", answer, "--max-guesses", "1", "--json", "--quiet"];
  const review = execFileSync(process.env.WORDLAB ?? "target/release/wordlab", line);
  return `${opener}:${JSON.parse(String(review)).turns[0].pattern}`;
}));

console.log(`Size, with gzip: ${[...BUILT.values()].reduce((sum, file) => sum + file.length, 0)} bytes`);
for (const isSlow of [false, true]) {
  const [site, browser] = [await serve(), await launch("chromium")];
  await sleep(3000);
  const restore = isSlow ? slowDown(Number(browser.process()?.pid)) : () => {};
  console.log(isSlow ? "Slowed four times" : "At full speed");

  const starts = [];
  let page = await browser.newPage();
  for (let visit = 0; visit < VISITS; visit++) {
    await page.close();
    page = await (await browser.createBrowserContext()).newPage();
    await page.goto(site.url, { waitUntil: "domcontentloaded" });
    starts.push(Number(await (await page.waitForFunction(() => document.querySelector("main:not([inert])") && performance.now(), { polling: "mutation" })).jsonValue()));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  }
  report("A first visit, until usable", starts);

  page.setDefaultTimeout(0);
  await tap(page, "#hints label:has([value=advice])");
  const waits = [];
  for (const clue of clues) {
    waits.push(await timeAdvice(page, clue));
    await page.click("#undo");
    await settled(page);
  }
  report("Advice on the second guess", waits);
  await restore();
  await browser.close();
  site.stop();
}
