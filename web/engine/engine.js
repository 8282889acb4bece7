// The page's one way to Python: a worker that is started, called and, when need be, replaced.
/** @import { Bytes, FileName, FromWorker, Runtime, ToWorker } from "./protocol.js" */
import { EngineStopped } from "./errors.js";
import { openRuntime } from "./runtime.js";
import { showFailure, showLoading, showReady } from "./status.js";
import { toBase64 } from "./unpack.js";

export { EngineStopped };

/** @type {FileName[][]} Each group is put to work while the next arrives. */
const FIRST_FILES = [["worker", "interpreter"], ["stdlib"], ["libraries", "core"]];
const STAGE_LIMIT_MILLISECONDS = 120_000;
// Listeners resend the input to a fresh worker, so input that kills workers would otherwise do so for ever.
const CRASHES_IN_A_ROW_LIMIT = 3;

/**
 * @typedef {object} Call
 * @property {string} request
 * @property {Uint8Array | undefined} bytes
 * @property {(json: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class Engine {
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {Worker | undefined} */
  #worker;
  /** Counts the workers that were stopped, so that a file on its way to one of them is dropped. */
  #stopped = 0;
  #ready = false;
  #isRestWanted = false;
  /** @type {Call[]} Unanswered, oldest first. All are with the worker if it is ready, and none otherwise. */
  #calls = [];
  /** @type {(() => void)[]} */
  #readyListeners = [];
  #crashesInARow = 0;
  #stageTimer = 0;

  constructor() {
    this.#start();
  }

  /**
   * Asks the core's `browser.handle`, once Python is ready and earlier calls are answered. Rejects with EngineStopped
   * if the worker is replaced first, and with a plain Error holding the traceback if Python raises.
   * @param {object} request
   * @param {Uint8Array} [bytes] Handed over with its whole buffer, not copied: the caller can no longer use it.
   * @returns {Promise<any>}
   */
  async call(request, bytes) {
    const json = await new Promise((resolve, reject) => {
      const call = { request: JSON.stringify(request), bytes, resolve, reject };
      if (!this.#ready || this.#sendCall(call)) this.#calls.push(call);
    });
    return JSON.parse(json);
  }

  /** Cancels every unanswered call. Running Python cannot be interrupted, so its worker is replaced. */
  restart() {
    this.#rejectCalls("cancelled");
    if (this.#ready) this.#start(); // A worker that is still starting has nothing to cancel.
  }

  /**
   * @param {() => void} listener Runs each time a fresh worker is ready, which knows nothing of earlier input.
   */
  onReady(listener) {
    this.#readyListeners.push(listener);
  }

  async #start() {
    this.#stopWorker();
    const stopped = this.#stopped;
    try {
      showLoading("Loading Python…");
      const file = (this.#runtime ??= openRuntime());
      for (const names of FIRST_FILES) {
        // Each failure is met below in its turn, unless an earlier one has ended the start.
        for (const name of names) file(name).catch(() => {});
        for (const name of names) {
          const bytes = await file(name);
          if (stopped !== this.#stopped) return;
          if (name === "worker") this.#makeWorker(bytes);
          this.#send(name === "worker" ? { type: "start" } : { type: "file", name, bytes });
        }
      }
      this.#enterStage("Starting Python…");
    } catch (error) {
      if (stopped === this.#stopped) this.#fail(error);
    }
  }

  /** What reads files, and the other views. It is left until the first answer is given, or none is waited for. */
  async #loadTheRest() {
    if (this.#isRestWanted || !this.#runtime) return;
    this.#isRestWanted = true;
    const stopped = this.#stopped;
    showLoading("Loading the file readers…");
    try {
      const bytes = await this.#runtime("rest");
      if (stopped !== this.#stopped) return;
      this.#send({ type: "file", name: "rest", bytes });
      showReady();
    } catch (error) {
      if (stopped !== this.#stopped) return;
      showFailure(error, () => {
        this.#isRestWanted = false;
        this.#loadTheRest();
      });
    }
  }

  /** @param {Bytes} script */
  #makeWorker(script) {
    // A data: URL, because only such a worker both inherits the page's policy and starts from file://.
    this.#worker = new Worker(`data:text/javascript;base64,${toBase64(script)}`, { type: "module" });
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#workerDied(event.message || "the browser would not run its worker");
    };
  }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.type) {
      case "importing":
        return this.#enterStage("Loading NumPy…");
      case "wants-the-rest":
        return this.#loadTheRest();
      case "ready":
        return this.#becomeReady();
      case "reply":
        this.#crashesInARow = 0;
        setTimeout(() => this.#ready && this.#loadTheRest()); // Unpacking it would hold up the answer.
        return this.#calls.shift()?.resolve(message.json);
      case "error":
        this.#loadTheRest();
        return this.#calls.shift()?.reject(new Error(message.message));
      case "fatal":
        return this.#workerDied(message.message);
    }
  }

  /** @param {string} line */
  #enterStage(line) {
    showLoading(line);
    clearTimeout(this.#stageTimer);
    this.#stageTimer = setTimeout(() => this.#workerDied("it stopped responding"), STAGE_LIMIT_MILLISECONDS);
  }

  #becomeReady() {
    clearTimeout(this.#stageTimer);
    this.#ready = true;
    this.#calls = this.#calls.filter((call) => this.#sendCall(call));
    for (const listener of this.#readyListeners) listener();
    if (!this.#ready || this.#calls.length > 0) return;
    this.#send({ type: "warm-up" });
    this.#loadTheRest();
  }

  /** @param {string} cause */
  #workerDied(cause) {
    if (!this.#ready) return this.#fail(new Error(`Python could not start: ${cause}`));
    console.warn("Replacing the worker:", cause);
    this.#rejectCalls("crashed");
    if (++this.#crashesInARow < CRASHES_IN_A_ROW_LIMIT) this.#start();
    else this.#fail(new Error("Python keeps stopping, most likely for lack of memory. Retry with a smaller input."));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stopWorker();
    this.#crashesInARow = 0;
    showFailure(error, () => this.#start());
  }

  #stopWorker() {
    clearTimeout(this.#stageTimer);
    this.#stopped++;
    this.#ready = this.#isRestWanted = false;
    if (!this.#worker) return;
    // Messages already on their way must not be taken for answers from the next worker.
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  /** @param {"cancelled" | "crashed"} reason */
  #rejectCalls(reason) {
    for (const call of this.#calls.splice(0)) call.reject(new EngineStopped(reason));
  }

  /**
   * @param {Call} call
   * @returns {boolean} False if it was rejected instead, as when its bytes had been handed over before.
   */
  #sendCall({ request, bytes, reject }) {
    try {
      this.#send({ type: "call", request, bytes }, bytes ? [bytes.buffer] : []);
      return true;
    } catch (error) {
      reject(/** @type {Error} */ (error));
      return false;
    }
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} [transfer]
   */
  #send(message, transfer = []) {
    this.#worker?.postMessage(message, transfer);
  }
}

export function startEngine() {
  return new Engine();
}
