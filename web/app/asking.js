// Calls to the core for the views whose requests carry all their input.
/** @import { Engine } from "../engine/engine.js" */
/** @import { Reply, Requests } from "./requests.js" */
import { EngineStopped } from "../engine/engine.js";

/**
 * The reply, or `{error: {message}}`. A call lost when another view cancelled the worker is made again.
 * @template {keyof Requests} Action
 * @param {Engine} engine
 * @param {Action} action
 * @param {Requests[Action]} request
 * @param {Blob | string} [input]
 * @returns {Promise<Reply<Action>>}
 */
export async function ask(engine, action, request, input) {
  try {
    const bytes = input instanceof Blob ? new Uint8Array(await input.arrayBuffer()) : new TextEncoder().encode(input);
    return await engine.call({ action, ...request }, input === undefined ? undefined : bytes);
  } catch (error) {
    if (error instanceof EngineStopped && error.reason === "cancelled") return ask(engine, action, request, input);
    return { error: { message: failureInWords(error) } };
  }
}

/** @param {unknown} error */
export function failureInWords(error) {
  if (error instanceof EngineStopped) return "Python stopped, most likely for lack of memory. Your input is kept.";
  if (error instanceof DOMException) return "The file could not be read. If it has changed, open it again.";
  console.error(error);
  return "Brierly failed on this input, which is its fault and not yours. Your input is unchanged.";
}
