// Serves web/dist on the loopback as a static host would, and drives the app's controls.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** @typedef {import("puppeteer-core").Page} Page */

const DIST = join(import.meta.dirname, "../web/dist");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/** The built files by name, compressed. */
export const BUILT = new Map(readdirSync(DIST).map((name) => [name, gzipSync(readFileSync(join(DIST, name)))]));

/** The site is in a folder, as on GitHub Pages. The browser's own cache is off, so that it cannot pass for the app's. */
export async function serve() {
  const files = new Map(BUILT);
  const server = createServer((request, response) => {
    const name = request.url?.replace("/wordlab/", "") || "index.html";
    const headers = { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Content-Encoding": "gzip", "Cache-Control": "no-store" };
    if (files.has(name)) response.writeHead(200, headers).end(files.get(name));
    else response.writeHead(404).end();
  });
  // If a browser dies, a server that is left open must not keep the checks from ending.
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/wordlab/`,
    /** @type {(name: string, edit: (text: string) => string) => unknown} */
    publish: (name, edit) => files.set(name, gzipSync(edit(existsSync(join(DIST, name)) ? readFileSync(join(DIST, name), "utf8") : ""))),
    stop: () => server.close().closeAllConnections(),
  };
}

/** @param {Page} page Waits until the app has started and has no work in hand. It must then fit the window. */
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("main:not([inert])") && !document.querySelector("[aria-busy=true]"), { polling: 20 });
  assert.ok(await page.$eval("html", (html) => html.scrollWidth <= html.clientWidth), "the page is too wide");
}

/** @type {(page: Page, selector: string) => Promise<void>} */
export async function tap(page, selector) {
  await page.waitForSelector(selector, { visible: true });
  await page.$eval(selector, (found) => found.scrollIntoView({ block: "center", behavior: "instant" }));
  await page.click(selector);
  await settled(page);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export async function go(page, name) {
  await tap(page, `nav a[href="#${name}"]`);
  await page.waitForSelector(`#${name}-screen:not([hidden])`);
  await settled(page);
}

/** @type {(page: Page, selector: string, text: string) => Promise<void>} Replaces a field's text, and presses Enter. */
export async function enter(page, selector, text) {
  await page.$eval(selector, (field) => Object.assign(field, { value: "" }));
  await page.type(selector, `${text}\n`);
  await settled(page);
}

/** @type {(page: Page, role: string, name: string, text: string) => Promise<void>} Drops a file on the Lists screen. */
export async function drop(page, role, name, text) {
  await page.$eval(`[data-role=${role}]`, (slot, name, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    slot.dispatchEvent(Object.defineProperty(new Event("drop", { bubbles: true }), "dataTransfer", { value: dataTransfer }));
  }, name, text);
  await page.waitForSelector(`[data-role=${role}].filled`);
  await settled(page);
}

/** @type {(page: Page, selector: string) => Promise<string>} The text of the file that a button saves. */
export const downloaded = (page, selector) =>
  page.$eval(selector, (button) => new Promise((resolve) => {
    URL.createObjectURL = (file) => (resolve(/** @type {Blob} */ (file).text()), "#");
    HTMLAnchorElement.prototype.click = () => {};
    /** @type {HTMLElement} */ (button).click();
  }));

/**
 * Waits for the app's writes, and adds these records. The bytes of files are given as text.
 * @param {Page} page
 * @param {object} records By key.
 * @returns {Promise<Record<string, unknown>>} All that is then stored.
 */
export const stored = (page, records = {}) =>
  page.evaluate((text) => new Promise((resolve) => {
    const records = JSON.parse(text, (name, value) => (name === "bytes" ? new TextEncoder().encode(value) : value));
    const opening = indexedDB.open("wordlab");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("records", "readwrite");
      const store = transaction.objectStore("records");
      Object.entries(records).forEach(([key, record]) => store.put(record, key));
      const [keys, values] = [store.getAllKeys(), store.getAll()];
      transaction.oncomplete = () => resolve(Object.fromEntries(keys.result.map((key, i) => [key, values.result[i]])));
    };
  }), JSON.stringify(records));
