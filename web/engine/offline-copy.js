// Keeps the hosted app in the browser's cache, so that it opens with no network. The page does this rather than the
// service worker because it already holds the checked bytes: nothing is fetched twice, or after start-up.
/** @import { Bytes } from "./protocol.js" */
import { cachePrefix, ownCacheNames } from "./cache-names.js";

const PATIENCE_MILLISECONDS = 10_000;

const siteUrl = () => new URL(".", location.href).href;

/**
 * A runtime file from any release kept so far. Its name holds its hash, so an unchanged file is never fetched again.
 * @param {string} url
 * @returns {Promise<Bytes | undefined>}
 */
export async function readCached(url) {
  for (const cacheName of await ownCacheNames(siteUrl())) {
    const response = await caches.match(url, { cacheName });
    if (response) return new Uint8Array(await response.arrayBuffer());
  }
  return undefined;
}

/**
 * The part of keeping a copy that needs the network. Resolves with this release's page, or with nothing if the
 * browser keeps no copies (a private window, plain HTTP) or is slow about it: the app works all the same.
 * @param {string} release
 * @returns {Promise<string | undefined>}
 */
export function prepareOfflineCopy(release) {
  const prepare = async () => {
    await navigator.serviceWorker.register("service-worker.js");
    const kept = await caches.match(siteUrl(), { cacheName: cachePrefix(siteUrl()) + release });
    const page = await (kept ?? (await fetch(location.pathname, { cache: "no-cache" }))).text();
    return page.includes(release) ? page : undefined; // The site may have moved on since this page was opened.
  };
  return Promise.race([
    prepare().catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS)),
  ]);
}

/**
 * @param {string} release
 * @param {string} page
 * @param {{url: string, gzipped: Bytes, cached: boolean}[]} files
 */
export async function storeOfflineCopy(release, page, files) {
  const name = cachePrefix(siteUrl()) + release;
  const cache = await caches.open(name);
  for (const { url, gzipped, cached } of files) {
    if (!cached || !(await cache.match(url))) await cache.put(url, new Response(gzipped));
  }
  // The page goes in last and older releases go only then, so that there is always one whole release to open.
  await cache.put(siteUrl(), new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  for (const other of await ownCacheNames(siteUrl())) {
    if (other !== name) await caches.delete(other);
  }
}
