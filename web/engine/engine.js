// The page's one way to Python: a worker that is started, called and, when need be, replaced.
/** @import { Bytes, FromWorker, Runtime, Stage, ToWorker } from "./protocol.js" */
import { EngineStopped } from "./errors.js";
import { loadRuntime } from "./runtime.js";
import { showFailure, showLoading, showReady } from "./status.js";
import { toBase64 } from "./unpack.js";

export { EngineStopped };

/** @type {Record<Stage, string>} */
const STAGE_LINES = { python: "Starting Python…", install: "Installing Brierly…", import: "Loading NumPy…" };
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
  #ready = false;
  /** @type {Call[]} Unanswered, oldest first. All are with the worker if it is ready, and none otherwise. */
  #calls = [];
  /** @type {(() => void)[]} */
  #readyListeners = [];
  #crashesInARow = 0;
  #stageTimer = 0;

  constructor() {
    this.#start(false);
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
    if (this.#ready) this.#start(false); // A worker that is still starting has nothing to cancel.
  }

  /**
   * @param {() => void} listener Runs each time a fresh worker is ready, which knows nothing of earlier input.
   */
  onReady(listener) {
    this.#readyListeners.push(listener);
  }

  /** @param {boolean} retrying */
  async #start(retrying) {
    this.#stopWorker();
    try {
      this.#runtime ??= await loadRuntime(retrying, (script) => this.#makeWorker(script));
      if (!this.#worker) this.#makeWorker(this.#runtime.files.worker);
      this.#enterStage("python");
      this.#send({ type: "start", runtime: this.#runtime });
    } catch (error) {
      this.#fail(error);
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
      case "stage":
        return this.#enterStage(message.stage);
      case "ready":
        return this.#becomeReady();
      case "reply":
        this.#crashesInARow = 0;
        return this.#calls.shift()?.resolve(message.json);
      case "error":
        return this.#calls.shift()?.reject(new Error(message.message));
      case "fatal":
        return this.#workerDied(message.message);
    }
  }

  /** @param {Stage} stage */
  #enterStage(stage) {
    showLoading(STAGE_LINES[stage]);
    clearTimeout(this.#stageTimer);
    this.#stageTimer = setTimeout(() => this.#workerDied("it stopped responding"), STAGE_LIMIT_MILLISECONDS);
  }

  #becomeReady() {
    clearTimeout(this.#stageTimer);
    this.#ready = true;
    this.#calls = this.#calls.filter((call) => this.#sendCall(call));
    showReady();
    for (const listener of this.#readyListeners) listener();
    if (this.#ready && this.#calls.length === 0) this.#send({ type: "warm-up" });
  }

  /** @param {string} cause */
  #workerDied(cause) {
    if (!this.#ready) return this.#fail(new Error(`Python could not start: ${cause}`));
    console.warn("Replacing the worker:", cause);
    this.#rejectCalls("crashed");
    if (++this.#crashesInARow < CRASHES_IN_A_ROW_LIMIT) this.#start(false);
    else this.#fail(new Error("Python keeps stopping, most likely for lack of memory. Retry with a smaller input."));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stopWorker();
    this.#crashesInARow = 0;
    showFailure(error, () => this.#start(true));
  }

  #stopWorker() {
    clearTimeout(this.#stageTimer);
    this.#ready = false;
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
