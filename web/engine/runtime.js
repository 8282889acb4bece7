// Gets the bytes that every worker starts from: out of the single file itself, or from the site.
/** @import { Bytes, FileName, Manifest, Runtime } from "./protocol.js" */
import { UnusableCopy } from "./errors.js";
import { HostedFiles } from "./hosted-files.js";
import { fromBase64, gunzip } from "./unpack.js";

/** @returns {Runtime} It keeps each file for the next worker, and tries one that failed again. */
export function openRuntime() {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    throw new Error("This browser is too old for Brierly, or has WebAssembly turned off.");
  }
  /** @type {Manifest} */
  const { files, hosting } = JSON.parse(textOf("runtime-manifest"));
  const site = hosting && new HostedFiles(files, hosting);
  /** @type {Map<FileName, Promise<Bytes>>} */
  const kept = new Map();
  return (name) => {
    const bytes = kept.get(name) ?? (site ? site.obtain(name) : unpack(name));
    kept.set(name, bytes);
    bytes.catch(() => kept.delete(name));
    return bytes;
  };
}

/** @param {FileName} name */
async function unpack(name) {
  await parsed(`runtime-${name}`);
  try {
    return await gunzip(fromBase64(textOf(`runtime-${name}`)));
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
