// The runtime of the hosted page, fetched or taken from the cache. The page gives up the network before any worker is
// made, so the files come through an empty frame that was made before that. It goes once the last of them is here.
/** @import { Bytes, FileName, Hosting, RuntimeFile } from "./protocol.js" */
import { download } from "./download.js";
import { messageOf, UnusableCopy } from "./errors.js";
import { pageToKeep, readCached, registerServiceWorker, storeOfflineCopy } from "./offline-copy.js";
import { rememberDownloadAddress, showProgress } from "./status.js";
import { gunzip } from "./unpack.js";

export class HostedFiles {
  #files;
  #release;
  #frame = Object.assign(document.createElement("iframe"), { hidden: true });
  /** Settles once the policy is tight, with whether a copy can be kept. */
  #keepsACopy;
  /** @type {{url: string, gzipped: Bytes, cached: boolean}[]} */
  #obtained = [];
  /** @type {Map<FileName, number>} */
  #received = new Map();

  /**
   * @param {RuntimeFile[]} files
   * @param {Hosting} hosting
   */
  constructor(files, { release, policy }) {
    if (!location.protocol.startsWith("http")) {
      throw new UnusableCopy("This copy of the page was saved without the Python runtime that does the scoring.");
    }
    rememberDownloadAddress();
    this.#files = files;
    this.#release = release;
    document.body.append(this.#frame);
    this.#keepsACopy = registerServiceWorker().finally(() => addPolicy(policy));
  }

  /** @param {FileName} name */
  async obtain(name) {
    const file = /** @type {RuntimeFile} */ (this.#files.find((one) => one.name === name));
    const { gzipped, bytes, cached } = (await fromCache(file)) ?? (await this.#fromSite(file));
    this.#noteReceived(name, file.size);
    const keepsACopy = await this.#keepsACopy;
    if (this.#obtained.push({ url: file.url, gzipped, cached }) < this.#files.length) return bytes;
    const page = keepsACopy && (await pageToKeep(this.#network, this.#release));
    this.#frame.remove();
    const all = this.#obtained.splice(0);
    if (page) storeOfflineCopy(this.#release, page, all).catch((error) => console.warn("No offline copy:", error));
    return bytes;
  }

  get #network() {
    return /** @type {Window} */ (this.#frame.contentWindow);
  }

  /** @param {RuntimeFile} file */
  async #fromSite(file) {
    // On a retry, the damaged file may be the one in the browser's HTTP cache.
    const cache = this.#received.has(file.name) ? "reload" : "default";
    this.#noteReceived(file.name, 0);
    try {
      const gzipped = await download(this.#network, file, cache, (count) => this.#noteReceived(file.name, count));
      const bytes = await gunzip(gzipped).catch(() => Promise.reject(new Error("is damaged")));
      return { gzipped, bytes, cached: false };
    } catch (error) {
      throw new Error(
        `Brierly could not ${file.name === "rest" ? "load its file readers" : "start"}: its ${file.name} file ` +
          `${messageOf(error)}. Check your connection and retry. If that does not help, reload the page.`,
      );
    }
  }

  /**
   * @param {FileName} name
   * @param {number} byteCount
   */
  #noteReceived(name, byteCount) {
    this.#received.set(name, byteCount);
    const first = this.#files.filter((file) => file.name !== "rest");
    const total = first.reduce((sum, file) => sum + file.size, 0);
    const received = first.reduce((sum, file) => sum + (this.#received.get(file.name) ?? 0), 0);
    if (name !== "rest") showProgress(`Loading Python… ${Math.min(100, 10 * Math.floor((10 * received) / total))}%`);
  }
}

/** @param {RuntimeFile} file */
async function fromCache(file) {
  try {
    const gzipped = await readCached(file.url);
    return gzipped && { gzipped, bytes: await gunzip(gzipped), cached: true };
  } catch {
    return undefined; // No cache here, or a damaged entry: the site has the file.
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
