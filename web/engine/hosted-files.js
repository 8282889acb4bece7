// The runtime of the hosted page: fetched or taken from the cache, after which the page gives up the network.
/** @import { Bytes, Hosting, RuntimeFile } from "./protocol.js" */
import { download } from "./download.js";
import { messageOf, UnusableCopy } from "./errors.js";
import { prepareOfflineCopy, readCached, storeOfflineCopy } from "./offline-copy.js";
import { rememberDownloadAddress, showLoading } from "./status.js";
import { gunzip } from "./unpack.js";

/**
 * @param {RuntimeFile[]} files
 * @param {Hosting} hosting
 * @param {boolean} retrying
 * @returns {Promise<Bytes[]>}
 */
export async function fetchHostedFiles(files, hosting, retrying) {
  if (!location.protocol.startsWith("http")) {
    throw new UnusableCopy("This copy of the page was saved without the Python runtime that does the scoring.");
  }
  rememberDownloadAddress();
  showLoading("Loading Python…");

  const total = files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  let failed = false;
  /** @param {number} byteCount */
  const onReceived = (byteCount) => {
    received += byteCount;
    if (!failed) showLoading(`Loading Python… ${Math.min(100, 10 * Math.floor((10 * received) / total))}%`);
  };

  const offlinePage = prepareOfflineCopy(hosting.release);
  // On a retry, the damaged file may be the one in the browser's HTTP cache.
  const loading = files.map((file) => obtain(file, retrying ? "reload" : "default", onReceived));
  const loaded = await Promise.all(loading).catch((error) => {
    failed = true;
    throw error;
  });
  const page = await offlinePage;
  if (page) {
    storeOfflineCopy(hosting.release, page, loaded).catch((error) => console.warn("No offline copy:", error));
  }
  addPolicy(hosting.policy);
  return loaded.map(({ bytes }) => bytes);
}

/**
 * @param {RuntimeFile} file
 * @param {RequestCache} httpCache
 * @param {(byteCount: number) => void} onReceived
 */
async function obtain(file, httpCache, onReceived) {
  try {
    const gzipped = await readCached(file.url);
    if (gzipped) {
      const bytes = await gunzip(gzipped);
      onReceived(file.size);
      return { url: file.url, gzipped, bytes, cached: true };
    }
  } catch {
    // No cache here, or a damaged entry: the site has the file.
  }
  try {
    const gzipped = await download(file, httpCache, onReceived);
    const bytes = await gunzip(gzipped).catch(() => Promise.reject(new Error("is damaged")));
    return { url: file.url, gzipped, bytes, cached: false };
  } catch (error) {
    throw new Error(
      `Brierly could not start: its ${file.name} file ${messageOf(error)}. ` +
        "Check your connection and retry. If that does not help, reload the page.",
    );
  }
}

/**
 * Policies only add up, so this cannot be undone, and every worker made from now on inherits it.
 * @param {string} policy
 */
function addPolicy(policy) {
  const meta = document.createElement("meta");
  meta.httpEquiv = "Content-Security-Policy";
  meta.content = policy;
  document.head.append(meta);
}
