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
