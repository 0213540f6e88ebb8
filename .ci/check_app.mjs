// Uses the built app in Chromium and in Firefox, or in the browsers named as arguments, and holds its
// figures against the command's. WORDLAB names the binary.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { after, before, describe, test } from "node:test";

import { BROWSERS, clipped, launch, REPORT_BOXES, resize, text, texts } from "./browsers.mjs";
import { BUILT, downloaded, drop, enter, go, serve, settled, stored, tap } from "./site.mjs";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{site: Awaited<ReturnType<typeof serve>>, open: (hash?: string) => Promise<Page>}} Visit */

const [PHONE, DESKTOP] = [360, 1200];
const ODD_NAME = "<img src=x onerror=alert(1)>&.txt";
const GAMES = "salet courd nymph\nsalet crane\nfight light might night right sight tight\n";
const HISTORY = "date,word\n2021-06-19,cigar\n2021-06-20,rebut\n2021-06-21,guano\n2999-01-01,piano\n";
/** Version 1 of a link, to `crane piano guano` in normal mode. */
const LINK = "#review=1.eyJtb2RlIjoibm9ybWFsIiwiZ3Vlc3NlcyI6ImNyYW5lIHBpYW5vIGd1YW5vIiwiYW5zd2VyIjoiIn0";
/** Few enough for a short search. */
const SOME_ANSWERS = readFileSync(join(import.meta.dirname, "../data/classic/answers.txt"), "utf8").split("\n").filter((_, i) => i % 12 === 0).join("\n");
const STORED_1 = JSON.parse(readFileSync(join(import.meta.dirname, "stored-1.json"), "utf8"));

const folder = mkdtempSync(join(tmpdir(), "wordlab-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "games.txt"), GAMES);
writeFileSync(join(folder, "history.csv"), HISTORY);
writeFileSync(join(folder, "some.txt"), SOME_ANSWERS);

/** @type {Map<string, string>} */
const printed = new Map();
/** @param {string} line The command's arguments. */
function command(line) {
  const options = { cwd: folder, env: { ...process.env, WORDLAB_LISTS: "", WORDLAB_HISTORY: "" }, maxBuffer: 1 << 26 };
  const run = () => String(execFileSync(resolve(process.env.WORDLAB ?? "target/debug/wordlab"), [...line.split(" "), "--quiet"], options));
  return printed.get(line) ?? String(printed.set(line, run()).get(line));
}
const json = (/** @type {string} */ line) => JSON.parse(command(`${line} --json`));
const written = (/** @type {string} */ name, out = "output") => readFileSync(join(folder, out, name), "utf8");

/** @type {(shown: string, figure: number) => void} The first number in `shown` is `figure`, to the decimals that it has. */
function assertShows(shown, figure) {
  const [number, decimals = ""] = shown.match(/\d+(?:\.(\d+))?/) ?? [];
  assert.ok(Math.abs(Number(number) - figure) <= 0.5 / 10 ** decimals.length + 1e-6, `${shown} is not ${figure}`);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const labels = (page, selector) => page.$$eval(selector, (found) => found.map((one) => one.ariaLabel ?? ""));
/** @type {(page: Page, selector: string, wanted: string) => Promise<unknown>} For what another tab or a file brings about. */
const appears = (page, selector, wanted) =>
  page.waitForFunction((selector, wanted) => document.querySelector(selector)?.textContent?.includes(wanted), { polling: 20 }, selector, wanted);
/** @type {(page: Page, level: string) => Promise<void>} */
const hint = (page, level) => tap(page, `#hints label:has([value=${level}])`);

/** @type {(page: Page, lists: string) => Promise<void>} */
async function useLists(page, lists) {
  await go(page, "lists");
  await tap(page, `[name=lists][value=${lists}]`);
  assert.match(await text(page, "#description"), new RegExp(`built-in ${lists}`));
}

/** @type {(page: Page, guesses: {word: string, expected_guesses: number}[]) => Promise<void>} */
async function assertGuesses(page, guesses) {
  assert.deepEqual(await texts(page, "#advice td:first-child"), guesses.map((guess) => guess.word));
  (await texts(page, "#advice td:nth-child(2)")).forEach((shown, i) => assertShows(shown, guesses[i].expected_guesses));
}

/** @type {(page: Page, line: string) => Promise<void>} The Play screen shows what `suggest` does. */
async function assertAdvice(page, line) {
  const { answers, guesses, best_familiar, method } = json(`suggest ${line}`);
  assert.equal((await text(page, "#fits h2")).replace(/\D/g, ""), String(answers.length));
  assert.deepEqual(await texts(page, "#words .chip"), answers.slice(0, 24));
  await assertGuesses(page, guesses);
  assert.ok((await texts(page, ".pick")).some((pick) => pick.includes("Familiar") && pick.includes(best_familiar.word)));
  assert.equal(/Exactly optimal/.test(await text(page, "#advice")), method === "exact");
}

test("the whole app is under 1.1 MB compressed", () => {
  const size = [...BUILT.values()].reduce((sum, file) => sum + file.length, 0);
  assert.ok(size < 1_100_000, `it has ${size} bytes`);
});

test("no history is published unless one is given, and it must have a day", () => {
  assert.ok(!BUILT.has("history.csv"));
  for (const empty of ["", "date,word\n\n"]) {
    writeFileSync(join(folder, "empty.csv"), empty);
    const { status, stderr } = spawnSync(join(import.meta.dirname, "../scripts/build_web.sh"), ["--history", "empty.csv"], { cwd: folder });
    assert.equal(status, 1);
    assert.match(String(stderr), /has no day in it/);
  }
});

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS)) {
  describe(name, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    /** @type {(title: string, width: number, check: (page: Page, visit: Visit) => Promise<void>) => Promise<void>} */
    const at = (title, width, check) =>
      test(`${title}, at ${width} px`, async (context) => {
        const [site, profile] = [await serve(), await browser.createBrowserContext()];
        context.after(() => profile.close().finally(site.stop));
        /** @type {string[]} */
        const faults = [];
        const open = async (hash = "") => {
          const page = await profile.newPage();
          page.setDefaultTimeout(120_000);
          page.on("pageerror", (error) => faults.push(String(error)));
          // The browser itself asks for a favicon, on a page that is not the app's.
          page.on("console", (message) =>
            message.type() === "error" && !message.location().url?.endsWith("/favicon.ico") && faults.push(message.text()));
          await page.setViewport({ width, height: 700 });
          await page.goto(site.url + hash);
          await settled(page);
          return page;
        };
        await check(await open(), { site, open });
        assert.deepEqual(faults, []);
      });

    for (const width of [PHONE, DESKTOP]) {
      at("a game is played, advised and reviewed as by the command", width, async (page) => {
        await enter(page, "#guess", "CRANE");
        for (const position of [2, 2, 3, 3]) await tap(page, `#tile-0-0-${position}`);
        assert.doesNotMatch(await text(page, "main"), /piano|giant/, "nothing is spoilt unasked");
        await hint(page, "advice");
        await assertAdvice(page, "crane:bbggb --lists today");
        for (const mode of ["hard", "strict"]) {
          await page.select("#play-mode", mode);
          await settled(page);
          await assertAdvice(page, `crane:bbggb --lists today --${mode}`);
        }
        await page.select("#play-mode", "normal");

        await enter(page, "#guess", "piano");
        assert.deepEqual(await labels(page, ".last .green"), ["A, green", "N, green"], "known greens are filled in");
        await tap(page, "#undo");
        await enter(page, "#guess", "piano bbggg");
        await tap(page, ".pick");
        await tap(page, ".win");
        assert.equal(await text(page, "#fits h2"), "Solved in 3 guesses");
        await tap(page, "#fits button");
        await appears(page, "#verdict", "Won in 3 guesses");

        const { turns } = json("review crane piano guano --lists today");
        const [skill, luck] = [await texts(page, ".turns dd:first-of-type"), await texts(page, ".turns dd:last-of-type")];
        assert.equal(luck.length, 3);
        luck.forEach((shown, i) => assertShows(shown, 100 * turns[i].luck));
        skill.forEach((shown, i) => (turns[i].cost > 0.001 ? assertShows(shown, turns[i].cost) : assert.match(shown, /^The best|^No worse/)));
        const own = await labels(page, ".side:last-child .row");
        assert.ok(own[0].startsWith(`${turns[0].best}:`) && own.at(-1)?.startsWith("guano:"), String(own));
        await tap(page, "#verdict ::-p-text(Copy summary)");
        assert.match(await text(page, "pre"), /^wordlab: won in 3 guesses\n⬛⬛🟩🟩⬛ {2}cost/);
        assert.doesNotMatch(await text(page, "pre"), /crane|piano|guano/);
        await tap(page, "#verdict ::-p-text(Copy link)");
        assert.ok((await text(page, "pre")).endsWith(LINK));
      });
    }

    at("several boards get the command's advice", PHONE, async (page) => {
      await page.select("#board-count", "4");
      await enter(page, "#guess", "crane:bbggb,bybbb,bbbby,ggggg");
      await enter(page, "#guess", "moist:bbybb,bbbbb,bbbgg");
      await tap(page, "#tile-1-1-1");
      await hint(page, "advice");
      const { boards, guesses } = json("suggest --boards 4 crane:bbggb,bybbb,bbbby,ggggg moist:bbybb,bybbb,bbbgg,- --lists today");
      const counts = (await texts(page, ".board > small")).map((label) => label.split(" ")[2]);
      assert.deepEqual(counts, boards.map((/** @type {any} */ board) => (board.won ? "won" : String(board.answers.length))));
      await assertGuesses(page, guesses);
      assert.equal(await page.$eval("input#guess", (input) => input.placeholder), "Guess 3 of 9");
    });

    at("a contradiction marks its tile, and keys or the fix mend it", DESKTOP, async (page) => {
      await enter(page, "#guess", "cran");
      assert.match(await text(page, "#guess-fault"), /has 4 letters, but the lists' words have 5/);
      await enter(page, "#guess", "crane:bbggb");
      await enter(page, "#guess", "piano:bbbgg");
      assert.match(await text(page, "#fits"), /Guess 2 conflicts with guess 1/);
      assert.deepEqual(await labels(page, ".suspect"), ["A, grey, perhaps wrong"]);
      await tap(page, ".fix");
      assert.equal(await text(page, "#fits h2"), "1 answer fits");

      await page.focus("#tile-0-0-0");
      for (const key of /** @type {const} */ (["ArrowDown", "ArrowRight", "y"])) await page.keyboard.press(key);
      await settled(page);
      assert.match((await labels(page, ":focus"))[0], /^I, yellow/);
      await tap(page, "#new-game");
      await tap(page, "#undo");
      assert.equal((await labels(page, "button.tile")).length, 10, "Undo brings back a game that was cleared");
    });

    at("openers have the command's ranking and scorecard", PHONE, async (page) => {
      await useLists(page, "classic");
      command("rank-openers --lists classic --format csv");
      assert.ok((await downloaded(page, "#ranking")) === written("openers.csv"), "openers.csv differs");
      assert.ok((await downloaded(page, "#ranking-by-guesses")) === written("openers-by-guesses.csv"), "openers-by-guesses.csv differs");
      await go(page, "openers");
      assert.equal(await text(page, "#report >>> h1"), "Open with SALET");
      await enter(page, "#report >>> #search", "crane");
      assert.match(await text(page, "#report >>> #verdict"), /^crane is better than 99% of openers/);
      await tap(page, "#scorecard button");
      assertShows(await text(page, "#scorecard p"), json("opener crane --lists classic").perfect_play.average_guesses);
      assert.equal(await downloaded(page, "#scorecard .card > button"), written("second-guesses-crane.csv"));
    });

    at("lists with no table are searched once, and ranked in guesses as by the command", PHONE, async (page) => {
      await go(page, "lists");
      await drop(page, "answers", "some.txt", SOME_ANSWERS);
      await page.evaluate(() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (/** @type {{question: string}} */ message) {
          if ("ranking" in JSON.parse(message.question)) document.body.dataset.rankings = `${Number(document.body.dataset.rankings ?? 0) + 1}`;
          post.call(this, message);
        };
      });
      await page.click("nav a[href='#openers']");
      await page.waitForSelector("#openers-screen progress");
      await tap(page, "#openers-screen .waiting button");
      assert.match(await text(page, "#openers-screen"), /Cancelled/);
      await page.click("#openers-screen .waiting button");
      await page.click("nav a[href='#lists']");
      const { recommendation } = json("rank-openers --lists today --answers some.txt --format csv --out some");
      assert.ok((await downloaded(page, "#ranking-by-guesses")) === written("openers-by-guesses.csv", "some"), "openers-by-guesses.csv differs");
      await downloaded(page, "#ranking");
      assert.equal(await page.$eval("body", (body) => body.dataset.rankings), "2", "one was cancelled, and the next is shared");

      await go(page, "openers");
      assert.equal(await text(page, "#report >>> h1"), `Open with ${recommendation.word.toUpperCase()}`);
      assert.match(await text(page, "#report >>> .finding"), /Avoid/);
      assert.doesNotMatch(await text(page, "#report >>> p"), /--exact|rank-openers/);
      await enter(page, "#report >>> #search", "fuzzy");
      assert.match(await text(page, "#report >>> #verdict"), /That is an estimate/);
      await resize(page, 320, "130%");
      assert.deepEqual(await clipped(page, `body >>> ${REPORT_BOXES}:not(.unseen, h1)`), []);
    });

    at("after Back, every control still says what is in use", PHONE, async (page, { site }) => {
      await useLists(page, "classic");
      await go(page, "openers");
      await page.select("#report >>> #by", "entropy_bits");
      const assertAgree = async () => {
        await settled(page);
        assert.ok(await page.$("[name=lists][value=classic]:checked"));
        const by = await page.$eval("#report >>> select#by", (select) => /** @type {HTMLSelectElement} */ (select).value);
        assert.ok(await page.$(`#report >>> th[data-column=${by}][aria-sort]`), `the table is not ranked by ${by}`);
      };
      await page.goto(`${site.url}icon.svg`);
      await page.evaluate(() => history.back());
      await page.waitForSelector("#report");
      await assertAgree();
      await page.evaluate(() => history.go(-2));
      await page.waitForSelector("#play-screen:not([hidden])");
      await assertAgree();
    });

    at("long work shows progress, blocks nothing and can be cancelled", PHONE, async (page) => {
      // With every guess as an answer, a scorecard takes minutes.
      await go(page, "lists");
      await drop(page, "words", "all.txt", readFileSync(join(import.meta.dirname, "../data/classic/guesses.txt"), "utf8"));
      await go(page, "openers");
      await enter(page, "#report >>> #search", "qajaq");
      await page.click("#scorecard button");
      await page.waitForSelector("#scorecard progress");
      await page.click("nav a[href='#play']");
      await page.waitForSelector("#guess", { visible: true });
      await page.type("#guess", "crane:ggggb\n");
      await appears(page, "#fits h2", "2 answers fit");
      await page.click("nav a[href='#openers']");
      await tap(page, "#scorecard .waiting button");
      assert.match(await text(page, "#scorecard"), /Cancelled/);
    });

    at("games are imported, averaged, kept and exported, and two tabs lose none", DESKTOP, async (page, { open }) => {
      await useLists(page, "classic");
      await stored(page);
      const other = await open("#review");
      await other.$("input#import").then((input) => input?.uploadFile(join(folder, "games.txt")));
      await appears(other, "#imported", "Kept 3 games.");
      const { average_guesses, average_cost, average_luck } = json("review --games games.txt --lists classic");
      const figures = await texts(other, ".figures strong");
      [average_guesses, average_cost, 100 * average_luck].forEach((figure, i) => assertShows(figures[i], figure));
      assert.match(await text(other, "#record"), /3 games, 1 not won in time/);

      await page.bringToFront();
      await go(page, "review");
      for (const [guesses, said] of [["salet crane", /1 game had been kept before/], ["salet, slate", /Kept 1 game\./]]) {
        await enter(page, "#review-guesses", String(guesses));
        await tap(page, "#verdict ::-p-text(Keep this game)");
        assert.match(await text(page, "#verdict"), new RegExp(said));
      }
      await other.bringToFront();
      await appears(other, "#record", "4 games");
      assert.equal(await downloaded(other, "#export"), `${GAMES}salet slate\n`);
    });

    at("a link warns before it shows its game, and a bad one says why", PHONE, async (page, { site }) => {
      for (const [link, said] of [[LINK.slice(0, -9), "damaged"], [LINK.replace("=1", "=2"), "newer release"], [LINK, "holds a finished game"]]) {
        await page.goto(site.url + link);
        await appears(page, "#verdict", said);
      }
      assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /guano/i);
      assert.equal(await page.$eval("input#review-guesses", (input) => input.value), "");
      await tap(page, "#verdict button");
      assert.match((await labels(page, ".side .row"))[2], /^guano: green/);
    });

    at("own lists get the reader's messages, and their words stay text", PHONE, async (page) => {
      await go(page, "lists");
      await drop(page, "words", ODD_NAME, "שלום\nחלום\nעולם\nספר\n");
      assert.ok((await text(page, "#unread")).includes(`${ODD_NAME}: line 4: 'ספר' has 3 letters where most have 4`));
      assert.match(await text(page, "#description"), /built-in today/);
      await enter(page, "[name=length]", "4");
      await page.focus("[name=column]");
      await appears(page, "#in-use", "skipped 1 entry");
      await go(page, "play");
      await enter(page, "#guess", "חלום bggg");
      assert.equal(await text(page, "#fits h2"), "1 answer fits");
      const [first, second] = await page.$$eval("button.tile", (tiles) => tiles.map((tile) => tile.getBoundingClientRect().left));
      assert.ok(first > second, "the first letter is on the right");

      await go(page, "lists");
      await tap(page, "[name=symbols]");
      await tap(page, "#file-words");
      await drop(page, "words", ODD_NAME, "<hr>\n<br>\n<b>x\n");
      await go(page, "play");
      await tap(page, "#new-game");
      await hint(page, "advice");
      assert.deepEqual((await texts(page, "#words .chip")).sort(), ["<b>x", "<br>", "<hr>"]);
      await go(page, "openers");
      assert.match(await text(page, "#report >>> tbody"), /<hr>/);
      assert.deepEqual(await texts(page, "body >>> :is(hr, img[src=x])"), []);
    });

    at("a history weights the answers, whether dropped in or published", DESKTOP, async (page, { site, open }) => {
      await enter(page, "#guess", "crane:bbggb");
      await hint(page, "advice");
      await go(page, "lists");
      await drop(page, "history", "history.csv", HISTORY);
      assert.match(await text(page, "#in-use"), /History: 3 days up to 2021-06-21/);
      await assertAdvice(page, "crane:bbggb --history history.csv");
      await tap(page, "#file-history");
      assert.ok(await page.$("#site-history[hidden]"));

      await page.evaluate(() => navigator.serviceWorker.ready.then((registration) => registration.unregister()));
      site.publish("history.csv", () => HISTORY);
      site.publish("index.html", (html) => html.replace('id="site-history" hidden', 'id="site-history"'));
      await stored(page);
      await page.close();
      const later = await open("#lists");
      await tap(later, "#site-history");
      await assertAdvice(later, "crane:bbggb --history history.csv");
    });

    at("version 1 of the store is read, and what is damaged or newer is never overwritten", PHONE, async (page) => {
      const reloadWith = async (/** @type {object} */ records) => {
        await stored(page, records);
        await page.reload();
        await settled(page);
      };
      await reloadWith(STORED_1);
      assert.deepEqual((await texts(page, "#words .chip")).sort(), ["light", "might", "night"]);
      assert.deepEqual(await texts(page, "#play-mode :checked, #notices p"), ["Hard"]);
      assert.ok(await page.$("#contrast:checked"));
      await go(page, "review");
      await appears(page, "#record", "2.000 guesses a game0.250");

      const unreadable = { "game/5": { version: 1, value: { turns: "cut" } }, "setting/hints": { version: 2, value: "all" } };
      await reloadWith(unreadable);
      assert.match(await text(page, "#notices"), /game in progress is damaged/);
      assert.match(await text(page, "#notices"), /setting is from a newer release/);
      await go(page, "play");
      await enter(page, "#guess", "night:bgggg");
      await hint(page, "words");
      assert.equal(await text(page, "#fits h2"), "3 answers fit");
      const records = await stored(page);
      for (const [key, record] of Object.entries(unreadable)) assert.deepEqual(records[key], record);
    });

    at("a new release reaches a returning visitor, and then works offline", PHONE, async (page, { site }) => {
      await enter(page, "#guess", "crane:bbggb");
      await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated", { polling: 20 });
      site.publish("index.html", (html) => html.replace("<footer>", "<footer><p id=newer></p>"));
      site.publish("offline.js", (script) => script.replace('RELEASE = "', 'RELEASE = "newer '));
      await stored(page);
      await page.reload();
      await page.waitForSelector("#notices .primary");
      assert.equal(await page.$("#newer"), null);
      await Promise.all([page.waitForNavigation(), page.click("#notices .primary")]);
      await page.waitForSelector("#newer");
      await settled(page);

      site.stop();
      await page.reload();
      await settled(page);
      await hint(page, "advice");
      await assertAdvice(page, "crane:bbggb --lists today");
      await go(page, "openers");
      assert.match(await text(page, "#report >>> h1"), /^Open with/);
      assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    });
  });
}
