// The worker: starts Python from the bytes it is handed, then answers calls. It has no network.
/** @import { Bytes, FileName, FromWorker, ToWorker } from "../protocol.js" */
import { messageOf } from "../errors.js";
import { startPython } from "./python.js";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** @type {Map<FileName, {bytes: Promise<Bytes>, arrive: (bytes: Bytes) => void}>} */
const arrivals = new Map();
// A call that waits for the rest of the runtime holds up those after it, so that answers keep their order.
let queue = Promise.resolve();

/** @param {FromWorker} message */
const send = (message) => self.postMessage(message);

/** @param {unknown} error */
const giveUp = (error) => send({ type: "fatal", message: messageOf(error) });

/**
 * An ordinary exception leaves the interpreter usable. Running out of memory does not: WebAssembly memory never shrinks.
 * @param {unknown} error
 */
function isSurvivable(error) {
  return error instanceof python.pyodide.ffi.PythonError && !error.type.endsWith("MemoryError");
}

/** @param {FileName} name */
function arrivalOf(name) {
  let arrival = arrivals.get(name);
  if (!arrival) {
    let arrive = (/** @type {Bytes} */ _) => {};
    /** @type {Promise<Bytes>} */
    const bytes = new Promise((resolve) => (arrive = resolve));
    arrivals.set(name, (arrival = { bytes, arrive }));
  }
  return arrival;
}

/**
 * @param {string} request
 * @param {Uint8Array | undefined} bytes
 * @returns {Promise<string>}
 */
async function answer(request, bytes) {
  for (;;) {
    const json = python.bridge.handle(request, bytes);
    if (json) return json;
    send({ type: "wants-the-rest" });
    await python.hasTheRest;
    await python.bridge.install_wanted();
  }
}

/** @param {Exclude<ToWorker, {type: "file"}>} message */
async function follow(message) {
  if (message.type === "start") {
    python = await startPython(
      (name) => arrivalOf(name).bytes,
      () => send({ type: "importing" }),
    );
    return send({ type: "ready" });
  }
  try {
    if (message.type === "warm-up") python.bridge.warm_up();
    else send({ type: "reply", json: await answer(message.request, message.bytes) });
  } catch (error) {
    if (!isSurvivable(error)) giveUp(error);
    else if (message.type === "call") send({ type: "error", message: messageOf(error) });
    else console.error(error);
  }
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data: message }) => {
  if (message.type === "file") arrivalOf(message.name).arrive(message.bytes);
  else queue = queue.then(() => follow(message));
};

// Catches a failed start, and failures inside Pyodide that reach none of our promises.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  giveUp(event.reason);
};
