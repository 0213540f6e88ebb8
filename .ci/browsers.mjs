// Starts an installed Chromium or Firefox, headless and with no use for the network, and reads its pages.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {Record<string, {commands: string[], options: import("puppeteer-core").LaunchOptions}>} */
export const BROWSERS = {
  chromium: {
    commands: ["chromium", "google-chrome"],
    options: {
      args: [
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
        "--disable-gpu", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    },
  },
  firefox: {
    commands: ["firefox-esr", "firefox"],
    options: {
      browser: "firefox",
      extraPrefsFirefox: {
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "toolkit.telemetry.enabled": false,
      },
    },
  },
};

/** @param {string} name The browser is found on PATH, or in the variable CHROMIUM or FIREFOX. */
export function launch(name) {
  const { commands, options } = BROWSERS[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
  const executablePath = process.env[name.toUpperCase()] || onPath;
  if (!executablePath) throw new Error(`no ${name}: put it on PATH, or name it in ${name.toUpperCase()}`);
  return puppeteer.launch({ executablePath, ...options });
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) => page.$$eval(selector, (found) => found.map((one) => one.textContent ?? ""));
/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await texts(page, selector)).join("\n");

/** @type {(page: Page, width: number, textSize: string) => Promise<void>} */
export async function resize(page, width, textSize) {
  await page.setViewport({ width, height: 800 });
  await page.$eval("html", (html, size) => (html.style.fontSize = size), textSize);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} The text of whatever does not fit its box, or the window. */
export const clipped = (page, selector) =>
  page.$$eval(selector, (found) => found.filter((one) => {
    const isCutBelow = getComputedStyle(one).overflowY !== "visible" && one.scrollHeight > one.clientHeight + 1;
    return isCutBelow || one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > document.documentElement.clientWidth;
  }).map((one) => one.textContent?.slice(0, 40) ?? ""));
/** The parts of the report that hold text. */
export const REPORT_BOXES = ":is(h1, h2, h3, p, dt, dd, label, button, .tiles, .tiles span, .scroller, th, td)";
