// Opens the cached page when the site cannot be reached, and fetches the saved copy. It stores nothing itself: see
// ../offline-copy.js.
import { ownCacheNames } from "../cache-names.js";

const PATIENCE_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const siteUrl = worker.registration.scope;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.mode === "navigate" && [siteUrl, `${siteUrl}index.html`].includes(origin + pathname)) {
    event.respondWith(openPage(event.request));
  }
});

// Whatever a message holds is ignored, so that nothing can be sent out this way.
worker.addEventListener("message", (event) => {
  const file = fetch(`${siteUrl}brierly.html`).then((response) => (response.ok ? response.blob() : null));
  event.waitUntil(file.catch(() => null).then((content) => event.ports[0]?.postMessage(content)));
});

/**
 * The site comes first, so that a new release shows on the very next visit.
 * @param {Request} request
 */
async function openPage(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const answer = await Promise.race([
    fresh.catch(() => undefined),
    /** @type {Promise<undefined>} */ (new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS))),
  ]);
  if (answer && answer.status < 500) return answer;
  for (const cacheName of await ownCacheNames(siteUrl)) {
    const kept = await caches.match(siteUrl, { cacheName });
    if (kept) return kept;
  }
  return fresh;
}
