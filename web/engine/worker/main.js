// The worker: starts Python from the bytes it is handed, then answers calls. It has no network.
/** @import { FromWorker, ToWorker } from "../protocol.js" */
import { messageOf } from "../errors.js";
import { startPython } from "./python.js";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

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

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data: message }) => {
  if (message.type === "start") {
    python = await startPython(message.runtime, (stage) => send({ type: "stage", stage }));
    send({ type: "ready" });
    return;
  }
  try {
    if (message.type === "warm-up") python.bridge.warm_up();
    else send({ type: "reply", json: python.bridge.handle(message.request, message.bytes) });
  } catch (error) {
    if (!isSurvivable(error)) giveUp(error);
    else if (message.type === "call") send({ type: "error", message: messageOf(error) });
    else console.error(error);
  }
};

// Catches a failed start, and failures inside Pyodide that reach none of our promises.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  giveUp(event.reason);
};
