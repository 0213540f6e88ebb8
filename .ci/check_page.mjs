// Uses report.html in Chromium and in Firefox, or in the browsers named as arguments.
// WORDLAB names the binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { BROWSERS, clipped, launch, REPORT_BOXES, resize, text, texts } from "./browsers.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const ODD_NAME = "<img src=x onerror=alert(1)>&.txt";
const HEBREW = "שלום עולם ספרם ילדה מלכה חלום דלתם";
const SPANISH = "árbol lápiz perro papel señor";
const wordlab = resolve(process.env.WORDLAB ?? "target/debug/wordlab");
const folder = mkdtempSync(join(tmpdir(), "wordlab-"));
after(() => rmSync(folder, { recursive: true }));

/** @type {(out: string, file: string) => Record<string, string>[]} */
function rowsOf(out, file) {
  const [names, ...rows] = readFileSync(join(folder, out, file), "utf8").trim().split("\n").map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/** @type {(out: string, ...options: string[]) => Record<string, string>[]} The rows of openers-by-guesses.csv. */
function rank(out, ...options) {
  const env = { ...process.env, WORDLAB_LISTS: "", WORDLAB_HISTORY: "" };
  execFileSync(wordlab, ["rank-openers", "--quiet", "--format", "csv,html", "--out", out, ...options], { cwd: folder, env });
  return rowsOf(out, "openers-by-guesses.csv");
}

/**
 * @param {string} out
 * @param {string} words
 * @param {...string} options
 */
function rankWords(out, words, ...options) {
  writeFileSync(join(folder, ODD_NAME), words);
  return rank(out, "--words", ODD_NAME, ...options);
}

const classic = rank("classic");
rank("switched");
rank("switched", "--lists", "nyt");
// One more answer leaves the lists with no solved table.
writeFileSync(join(folder, "answers.txt"), `${readFileSync(join(import.meta.dirname, "../data/classic/answers.txt"), "utf8")}guano\n`);
rank("edited");
const edited = rank("edited", "--answers", "answers.txt");
const estimated = rank("estimated", "--answers", "answers.txt", "--quick");
rankWords("unchanged", SPANISH);
rankWords("unchanged", SPANISH);
rankWords("spanish", "ñandú nuevo oveja zorro árbol avión");
rankWords("swedish", "ärlig åskan zebra öppen andra");
rankWords("hebrew", HEBREW);
rankWords("hebrew", `${HEBREW} ארצה`);
rankWords("accents", SPANISH);
rankWords("paired", SPANISH, "--same-letters", "á=a,é=e");
rankWords("greek", "λογος κοσμε θεμασ");
rankWords("turkish", "kırık kirik izmir", "--same-letters", "I=ı,İ=i");
rankWords("welsh", "llwch llaw chwa", "--digraphs", "ll,ch");
rankWords("korean", "사람 바람 하늘", "--tiles", "code-points");
rankWords("ties", "fight light might night", "--exact");

/** @type {(page: Page, selector?: string) => Promise<string[]>} The rank and word of a row. */
const leading = async (page, selector = "tr:first-child") => (await texts(page, `tbody ${selector} td`)).slice(0, 2);

/** @type {(page: Page, typed: string) => Promise<string>} */
async function lookUp(page, typed) {
  await page.$eval("input#search", (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input")), typed);
  return text(page, "#verdict");
}

/** @type {(page: Page, column: string) => Promise<void>} */
const sortBy = (page, column) => page.click(`th[data-column=${column}] button`);

test("the page is small", () => assert.ok(statSync(join(folder, "classic/report.html")).size < 1_500_000));

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS)) {
  describe(name, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    /** @type {(title: string, out: string, check: (page: Page) => Promise<void>, width?: number) => Promise<void>} */
    const on = (title, out, check, width = 1200) =>
      test(title, async () => {
        const [page, url] = [await browser.newPage(), pathToFileURL(join(folder, out, "report.html")).href];
        /** @type {string[]} */
        const faults = [];
        page.on("console", (message) => faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(String(error)));
        page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
        await page.setViewport({ width, height: 800 });
        await page.goto(url);
        await check(page);
        assert.ok((await page.$eval("html", (html) => html.scrollWidth)) <= width, "the page is too wide");
        await page.close();
        assert.deepEqual(faults, []);
      });

    on("the headline and the lookup speak in guesses", "classic", async (page) => {
      assert.equal(await text(page, "h1"), "Open with SALET");
      assert.match(await text(page, ".lead"), /3\.421 guesses a game/);
      assert.doesNotMatch(await text(page, "main"), /bucket|Since the last run/);
      assert.match(await lookUp(page, " SALET "), /^salet is the best opener; 3\.421/);
      assert.match(await lookUp(page, "crane"), /better than 99% of openers; about 2 more guesses a year/);
      assert.match(await lookUp(page, "adieu"), /better than [3-6]\d% of openers/);
      assert.match(await lookUp(page, classic[classic.length - 20].word), /among the worst 1% of openers/);
      assert.match(await lookUp(page, "soare"), /can lose in hard mode/);
      assert.match(await text(page, "#scores"), /5\.886 #1/);
      assert.match(await lookUp(page, "cranes"), /has 6 letters, and the words have 5/);
      assert.match(await lookUp(page, "crnae"), /crnae is not an allowed guess/);
      assert.match(await lookUp(page, "<b>"), /No word in these lists has “<”/);
    });

    on("the table sorts, narrows and goes to any row", "classic", async (page) => {
      const expected = (/** @type {number} */ row) => [Number(classic[row].rank).toLocaleString("en"), classic[row].word];
      assert.deepEqual(await leading(page), expected(0));
      await page.click("#next");
      assert.deepEqual(await leading(page), expected(15));
      await page.type("#row", "6500");
      assert.deepEqual(await leading(page, ".marked"), expected(6499));
      await page.click("#last");
      assert.match(await text(page, "#showing"), /12,972 of 12,972/);

      await page.focus("th[data-column=worst_case] button");
      await page.keyboard.press("Enter");
      assert.deepEqual(await leading(page), ["1", "raise"]);
      await page.keyboard.press("Enter");
      assert.deepEqual(await leading(page), ["12,972", "immix"]);

      await page.select("#by", "entropy_bits");
      await page.select("#show", "is_answer");
      assert.deepEqual(await leading(page), ["3", "raise"]);
      assert.equal(await text(page, "th:first-child"), "Rank by entropy");
      await page.select("#show", "is_familiar");
      const familiar = classic.filter((row) => row.is_familiar === "yes").length;
      assert.equal(await text(page, "#showing"), `1–15 of ${familiar.toLocaleString("en")}`);
    });

    for (const [out, rows] of Object.entries({ edited, estimated })) {
      on(`with no solved table, the ${out} page speaks in guesses and marks its estimates`, out, async (page) => {
        const [best, worst] = [rows[0].word, rows[rows.length - 1].word];
        assert.equal(await text(page, "h1"), `Open with ${best.toUpperCase()}`);
        assert.match(await text(page, ".finding > :last-child"), new RegExp(`^Avoid${worst.toUpperCase()}.* guesses a game`));
        assert.match(await lookUp(page, best), /the best opener found, but that is not proven/);
        assert.match(await lookUp(page, "adieu"), /better than about [3-6]\d% of openers; about \d+ more guesses a year/);
        assert.match(await lookUp(page, "fuzzy"), /That is an estimate/);
        assert.match(await text(page, "#scores > :first-child dd"), /^≈ \d\.\d\d ≈ #[\d,]+$/);

        await lookUp(page, "");
        assert.deepEqual(await texts(page, "td:nth-child(2)"), rows.slice(0, 15).map((row) => row.word));
        await sortBy(page, "average_guesses");
        assert.equal((await leading(page))[1], worst);
        assert.equal((await texts(page, "figure:first-child .word"))[0], best);
        assert.match(await text(page, "figure:first-child"), /Extra guesses a year/);
        assert.doesNotMatch(await text(page, "figure:first-child svg"), /-\d/);
      });
    }

    on("in hard mode, a word that was not searched passes for neither best nor worst", "edited", async (page) => {
      const searched = edited.filter((row) => row.hard_method);
      await sortBy(page, "hard_average_guesses");
      assert.deepEqual(await texts(page, "tr:first-child td:first-child"), [`1 of ${searched.length}`]);
      await sortBy(page, "hard_average_guesses");
      assert.equal((await texts(page, "td:nth-child(4)"))[0], "can lose");
      await page.type("#row", String(searched.length + 1));
      assert.deepEqual(await texts(page, ".marked :is(:nth-child(1), :nth-child(4)):is(td)"), ["–", "not searched"]);
    });

    on("after an edit, the recommendation comes first, and then the changes that matter", "edited", async (page) => {
      assert.match(await page.$eval("header", (header) => header.innerText), /^WORDLAB\s+The recommendation has .*salet, which now takes/);
      const listed = await texts(page, "#changed li");
      assert.equal(listed.length, 5);
      assert.match(listed[0], /^guano: now an answer, guesses \d\.\d{3} → ≈ \d\.\d\d, rank by entropy [\d,]+ → /);
    });

    on("a rerun that changes nothing says so", "unchanged", async (page) => {
      assert.match(await text(page, "#headline-news"), /has not changed/);
      assert.deepEqual(await texts(page, "#changes"), []);
    });

    on("after Back, the controls and the table agree", "classic", async (page) => {
      const assertAgree = async () => {
        const [by, show, typed] = await page.$$eval("#search, #show, #by", (all) => all.map((one) => /** @type {HTMLInputElement} */ (one).value).reverse());
        assert.ok(await page.$(`th[data-column=${by}][aria-sort].ranked`), `the table is not ranked by ${by}`);
        assert.equal((await text(page, "#showing")).endsWith("12,972"), !show && !typed);
        await page.click("#next");
        const ranks = (await texts(page, "td:first-child")).map((rank) => Number(rank.replace(",", "")));
        assert.deepEqual(ranks, [...ranks].sort((a, b) => a - b));
      };
      await page.click(".lead a");
      await page.select("#by", "tile_score");
      await page.evaluate(() => new Promise((resolve) => (addEventListener("hashchange", () => resolve(0)), history.back())));
      await assertAgree();
      await page.select("#by", "entropy_bits");
      await page.select("#show", "is_answer");
      await page.goto(pathToFileURL(join(folder, "ties/report.html")).href);
      await page.evaluate(() => history.back());
      await page.waitForFunction(() => document.readyState === "complete" && document.querySelector("figure"));
      await assertAgree();
    });

    for (const [out, expected] of [["spanish", "árbol avión nuevo ñandú oveja zorro"], ["swedish", "andra zebra åskan ärlig öppen"]]) {
      on(`${out} words are sorted in their own order, and so few get no charts`, out, async (page) => {
        await sortBy(page, "word");
        assert.equal((await texts(page, "td:nth-child(2)")).join(" "), expected);
        assert.deepEqual(await texts(page, "figure"), []);
        assert.doesNotMatch(await text(page, "h2"), /The whole field/);
      });
    }

    on("nothing is clipped on a small phone, or with large text", "edited", async (page) => {
      for (const [width, textSize] of /** @type {const} */ ([[320, "100%"], [320, "130%"], [768, "130%"], [1200, "130%"]])) {
        await resize(page, width, textSize);
        for (const [by, typed] of [["average_guesses", "fuzzy"], ["hard_average_guesses", "soare"], ["hard_average_guesses", "zz"], ["expected_remaining", "immix"]]) {
          await page.select("#by", by);
          await lookUp(page, typed);
          assert.deepEqual(await clipped(page, REPORT_BOXES), [], `at ${width} px and ${textSize}`);
        }
      }
    });

    for (const width of [390, 1200]) {
      on(`nothing moves while one types, and all is legible, at ${width} px`, "classic", async (page) => {
        const layout = () => page.$$eval("#verdict, th, nav, footer", (found) =>
          found.map((one) => [one.scrollHeight, one.clientWidth, Math.round(one.getBoundingClientRect().top + scrollY)]));
        const first = await layout();
        for (const letter of "soarex") {
          await page.type("#search", letter);
          assert.deepEqual(await layout(), first);
        }
        await lookUp(page, "");
        await page.select("#by", "expected_remaining");
        const cut = await page.$$eval(".scroller, td, th button", (found) => found.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));
        assert.deepEqual(cut, []);
        assert.match(await page.$eval("tbody", (body) => body.innerText), /61\.001/);
        const sizes = await page.$$eval("svg text", (found) =>
          found.map((one) => parseFloat(getComputedStyle(one).fontSize) * Number(one.ownerSVGElement?.getScreenCTM()?.a)));
        assert.ok(Math.min(...sizes) >= 12, `chart text is ${Math.min(...sizes)} px`);
      }, width);
    }

    on("each chart is saved as an SVG that stands alone", "classic", async (page) => {
      const saved = await page.$$eval("figure button", (buttons) => {
        /** @type {Blob[]} */
        const files = [];
        URL.createObjectURL = (file) => (files.push(/** @type {Blob} */ (file)), "#");
        HTMLAnchorElement.prototype.click = () => {};
        buttons.forEach((button) => button.click());
        return Promise.all(files.map((file) => file.text()));
      });
      assert.equal(saved.length, 6);
      for (const svg of saved) {
        assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*<title>.*fill="rgb.*2,315 answers/);
        assert.doesNotMatch(svg, /var\(|class=/);
      }
    });

    on("a switch of lists is named, and every change can be seen", "switched", async (page) => {
      assert.match(await text(page, "#changes"), /switched from built-in classic to built-in nyt/);
      await page.click("#changes button");
      assert.equal(await page.$eval("#changed", (list) => list.children.length), rowsOf("switched", "changes.csv").length);
    }, 390);

    on("right-to-left words and odd file names stay as they are", "hebrew", async (page) => {
      assert.match(await text(page, "#changes"), /Answers added: ארצה/);
      assert.ok((await text(page, "footer")).includes(ODD_NAME));
      assert.deepEqual(await texts(page, "img"), []);
      assert.equal(await page.$eval(".tiles", (tiles) => getComputedStyle(tiles).direction), "rtl");
      assert.match(await text(page, ".lead"), /Perfect play then takes .* guesses a game/);
      assert.match(await lookUp(page, "שלומ"), /^שלום is /);
    }, 360);

    for (const [out, typed, expected] of [
      ["accents", "arbol", "Did you mean árbol?"],
      ["paired", "ARBOL", "árbol is "],
      ["paired", "papél", "papel is "],
      ["greek", "ΛΟΓΟΣ", "λογος is "],
      ["greek", "θεμας", "θεμασ is "],
      ["turkish", "KIRIK", "kırık is "],
      ["welsh", "llwcha", "That has 4 letters, and the words have 3"],
      ["korean", "사람", "사람 is "],
    ]) {
      on(`${typed} is read by the rules of its lists`, out, async (page) => {
        const verdict = (await lookUp(page, typed)).normalize("NFC");
        assert.ok(verdict.includes(expected), verdict);
      });
    }

    on("where all words tie, none is the worst", "ties", async (page) => {
      assert.deepEqual(await texts(page, ".tiles.worst"), []);
      assert.match(await lookUp(page, "might"), /as good as every other opener/);
    });
  });
}
