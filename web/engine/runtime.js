// Gets the bytes that every worker starts from: out of the single file itself, or from the site.
/** @import { Bytes, Manifest, Runtime, RuntimeFile } from "./protocol.js" */
import { UnusableCopy } from "./errors.js";
import { fetchHostedFiles } from "./hosted-files.js";
import { showLoading } from "./status.js";
import { fromBase64, gunzip } from "./unpack.js";

/**
 * @param {boolean} retrying
 * @param {(script: Bytes) => void} onWorkerScript Called before the runtime is whole, where that is safe, so that the
 *   worker can load while the rest of the single file is still being parsed. On the site it is not safe: a worker made
 *   before the policy is tightened would keep the network.
 * @returns {Promise<Runtime>}
 */
export async function loadRuntime(retrying, onWorkerScript) {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    throw new Error("This browser is too old for Brierly, or has WebAssembly turned off.");
  }
  /** @type {Manifest} */
  const { files, wheelName, hosting } = JSON.parse(textOf("runtime-manifest"));
  const contents = await (hosting
    ? fetchHostedFiles(files, hosting, retrying)
    : readEmbeddedFiles(files, onWorkerScript));
  const byName = Object.fromEntries(files.map((file, index) => [file.name, contents[index]]));
  return { files: /** @type {Runtime["files"]} */ (byName), wheelName };
}

/**
 * @param {RuntimeFile[]} files
 * @param {(script: Bytes) => void} onWorkerScript
 */
async function readEmbeddedFiles(files, onWorkerScript) {
  showLoading("Unpacking Python…");
  const read = async (/** @type {RuntimeFile} */ { name }) => {
    await parsed(`runtime-${name}`);
    const content = await unpack(textOf(`runtime-${name}`));
    if (name === "worker") onWorkerScript(content);
    return content;
  };
  // All are awaited, so that no worker is made after a failure has been reported.
  const outcomes = await Promise.allSettled(files.map(read));
  return outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}

/** @param {string} encoded */
async function unpack(encoded) {
  try {
    return await gunzip(fromBase64(encoded));
  } catch {
    throw new UnusableCopy("This file is incomplete or damaged: the Python runtime inside it cannot be unpacked.");
  }
}

/**
 * Settles once the parser is past this element, or has reached the end of the file.
 * @param {string} id
 */
async function parsed(id) {
  while (document.readyState === "loading" && !document.getElementById(id)?.nextSibling) {
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
}

/** @param {string} id */
function textOf(id) {
  return document.getElementById(id)?.textContent ?? "";
}
