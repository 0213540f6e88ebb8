// Starts the app, and shows the screen that the address names.

import { button, capitalised, find, isolated, notice, put } from "./dom.js";
import { Cancelled } from "./engines.js";
import { startLists } from "./lists.js";
import * as openers from "./openers.js";
import * as play from "./play.js";
import * as review from "./review.js";
import { read, watch, write } from "./store.js";

const SCREENS = ["play", "review", "openers", "lists"];
let isReady = false;

function route() {
  const [named, link] = location.hash.slice(1).split("=");
  const screen = SCREENS.includes(named) ? named : "play";
  for (const name of SCREENS) {
    find(`${name}-screen`).hidden = name !== screen;
    document.querySelector(`nav a[href="#${name}"]`)?.setAttribute("aria-current", name === screen ? "page" : "false");
  }
  document.title = `${capitalised(screen)} · wordlab`;
  if (isReady && screen === "openers") openers.show();
  if (isReady && screen === "review") review.show(link);
}

/** @param {import("./questions.js").About} about The lists that are now in use. */
async function restart(about) {
  put(find("description"), ...isolated(about.description));
  document.body.style.setProperty("--length", String(about.length));
  for (const select of document.querySelectorAll("select.mode:empty")) {
    put(select, ...about.modes.map((mode) => new Option(capitalised(mode), mode)));
  }
  openers.reset();
  review.reset();
  await play.start(about);
  isReady = true;
  route();
  document.querySelector("main")?.removeAttribute("inert");
}

async function showContrast() {
  const chosen = (await read("setting")).get("contrast");
  find("contrast").checked = chosen ? chosen === "high" : matchMedia("(prefers-contrast: more)").matches;
}

/** The service worker keeps a release for use offline. A new one waits, so that no tab mixes the two. */
async function stayOffline() {
  const { serviceWorker } = navigator;
  let hasRelease = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => (hasRelease ? location.reload() : (hasRelease = true)));
  const registration = await serviceWorker.register("offline.js");
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    notice("A new release is ready.", button("Reload", () => registration.waiting?.postMessage("start"), "button.primary"));
  };
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  // An installed app may stay open for weeks. Offline the check fails, and the next one makes up for it.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", ({ reason }) => reason instanceof Cancelled || notice(`That failed: ${reason.message}`));
find("contrast").onchange = () => write("setting", [["contrast", find("contrast").checked ? "high" : "usual"]]);
watch("setting", showContrast);
showContrast();
route();
try {
  await startLists(restart);
} catch (error) {
  notice(`wordlab cannot start in this browser: ${/** @type {Error} */ (error).message}`);
}
stayOffline().catch(() => find("description").after("This browser does not keep the app for use offline."));
