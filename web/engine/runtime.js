// Gets the bytes that every worker starts from: out of the single file itself, or from the site.
/** @import { Manifest, Runtime, RuntimeFile } from "./protocol.js" */
import { UnusableCopy } from "./errors.js";
import { fetchHostedFiles } from "./hosted-files.js";
import { showLoading } from "./status.js";
import { fromBase64, gunzip } from "./unpack.js";

/**
 * @param {boolean} retrying
 * @returns {Promise<Runtime>}
 */
export async function loadRuntime(retrying) {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    throw new Error("This browser is too old for Brierly, or has WebAssembly turned off.");
  }
  /** @type {Manifest} */
  const { files, wheelName, hosting } = JSON.parse(textOf("runtime-manifest"));
  const contents = await (hosting ? fetchHostedFiles(files, hosting, retrying) : readEmbeddedFiles(files));
  const byName = Object.fromEntries(files.map((file, index) => [file.name, contents[index]]));
  return { files: /** @type {Runtime["files"]} */ (byName), wheelName };
}

/** @param {RuntimeFile[]} files */
async function readEmbeddedFiles(files) {
  showLoading("Unpacking Python…");
  try {
    return await Promise.all(files.map(async (file) => gunzip(fromBase64(textOf(`runtime-${file.name}`)))));
  } catch {
    throw new UnusableCopy("This file is incomplete or damaged: the Python runtime inside it cannot be unpacked.");
  }
}

/** @param {string} id */
function textOf(id) {
  return document.getElementById(id)?.textContent ?? "";
}
