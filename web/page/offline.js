// The service worker: it keeps one whole release. `scripts/build_web.sh` fills in the two constants.

const RELEASE = "@RELEASE@";
const FILES = ["@FILES@"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, and its caches. */
const prefix = `wordlab ${worker.registration.scope} `;
const cacheName = prefix + RELEASE;

async function keepRelease() {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(cacheName)).addAll(requests);
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all([worker.clients.claim(), ...others.map((name) => caches.delete(name))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
