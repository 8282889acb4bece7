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
 * Settles with whether the browser will open a kept copy, which it does not in a private window or over plain HTTP.
 * One that is slow to say is taken to agree: its registration goes on, and the app does not wait for it.
 */
export function registerServiceWorker() {
  const register = async () => Boolean(await navigator.serviceWorker.register("service-worker.js"));
  return orAfterAWhile(register().catch(() => false), true);
}

/**
 * This release's page as the site serves it, or nothing if that cannot be had: the app works all the same.
 * @param {Window} network
 * @param {string} release
 */
export function pageToKeep(network, release) {
  const obtain = async () => {
    const kept = await caches.match(siteUrl(), { cacheName: cachePrefix(siteUrl()) + release });
    const response = kept ?? (await network.fetch(location.origin + location.pathname, { cache: "no-cache" }));
    const page = await response.text();
    return page.includes(release) ? page : undefined; // The site may have moved on since this page was opened.
  };
  return orAfterAWhile(obtain().catch(() => undefined), undefined);
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {T} otherwise
 * @returns {Promise<T>}
 */
function orAfterAWhile(answer, otherwise) {
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, otherwise))]);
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
