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

import { BROWSERS, launch, text, texts } from "./browsers.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const ODD_NAME = "<img src=x onerror=alert(1)>&.txt";
const HEBREW = "שלום עולם ספרם ילדה מלכה חלום דלתם";
const SPANISH = "árbol lápiz perro papel señor";
const wordlab = resolve(process.env.WORDLAB ?? "target/debug/wordlab");
const folder = mkdtempSync(join(tmpdir(), "wordlab-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * @param {string} out
 * @param {...string} options
 * @returns {Record<string, string>[]} The rows of openers.csv.
 */
function rank(out, ...options) {
  const env = { ...process.env, WORDLAB_LISTS: "", WORDLAB_HISTORY: "" };
  execFileSync(wordlab, ["rank-openers", "--quiet", "--out", out, ...options], { cwd: folder, env });
  const [names, ...rows] = readFileSync(join(folder, out, "openers.csv"), "utf8").trim().split("\n").map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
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

const classic = rank("classic", "--by", "guesses");
rank("switched");
rank("switched", "--lists", "nyt");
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
      assert.deepEqual(await leading(page), ["1", "arise"]);
      await page.keyboard.press("Enter");
      assert.deepEqual(await leading(page), ["12,972", "immix"]);

      await page.select("#by", "entropy_bits");
      await page.select("#show", "is_answer");
      assert.deepEqual(await leading(page), ["3", "raise"]);
      await page.select("#show", "is_familiar");
      const familiar = classic.filter((row) => row.is_familiar === "yes").length;
      assert.equal(await text(page, "#showing"), `1–15 of ${familiar.toLocaleString("en")}`);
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
      await page.click("summary");
      await page.waitForSelector("details li");
      const rows = readFileSync(join(folder, "switched/changes.csv"), "utf8").trim().split("\n").length - 1;
      assert.equal(await page.$eval("details ul", (list) => list.children.length), rows);
    }, 390);

    on("right-to-left words and odd file names stay as they are", "hebrew", async (page) => {
      assert.match(await text(page, "#changes"), /Answers added: ארצה/);
      assert.ok((await text(page, "footer")).includes(ODD_NAME));
      assert.deepEqual(await texts(page, "img"), []);
      assert.equal(await page.$eval(".tiles", (tiles) => getComputedStyle(tiles).direction), "rtl");
      assert.match(await text(page, ".lead"), /It leaves .* answers on average/);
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
