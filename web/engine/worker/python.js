// Starts Pyodide and the core from bytes in memory, each part as soon as its file is there.
/** @import { Bytes, Runtime } from "../protocol.js" */
import { loadPyodide } from "pyodide";
// @ts-expect-error Emscripten's output comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { unzip } from "./unzip.js";

// Pyodide asks for its interpreter and standard library by URL. Stand-ins answer, so this is never looked up.
const INDEX_URL = "https://runtime.invalid/";
const LIBRARY = `/lib/python${info.python.split(".", 2).join(".")}`;
// The standard library is laid out as files, so that the rest of it can join them later.
export const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

/**
 * @param {Runtime} file
 * @param {() => void} onImporting
 * @param {string} [indexUrl] Under Node, Pyodide reads those two files from this folder instead.
 */
export async function startPython(file, onImporting, indexUrl = INDEX_URL) {
  const pyodide = await startInterpreter(await file("interpreter"), file("stdlib"), indexUrl);
  unzip(pyodide.FS, `${LIBRARY}/site-packages`, await file("libraries"));
  unzip(pyodide.FS, `${LIBRARY}/site-packages`, await file("core"));
  onImporting();
  const bridge = pyodide.pyimport("brierly_bridge");
  bridge.import_core();
  const hasTheRest = file("rest").then((zip) => {
    unzip(pyodide.FS, LIBRARY, zip);
    bridge.note_the_rest();
  });
  return { pyodide, bridge, hasTheRest };
}

/**
 * @param {Bytes} interpreter
 * @param {Promise<Bytes>} stdlib
 * @param {string} indexUrl
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function startInterpreter(interpreter, stdlib, indexUrl) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async () => /** @type {Response} */ ({ ok: true, arrayBuffer: async () => EMPTY_ZIP.buffer });
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide only logs a failure to instantiate, and then never settles. It gets the interpreter here.
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = WebAssembly.instantiate(interpreter, imports);
        instantiating.catch(reject);
        return instantiating;
      };
      loadPyodide({
        indexURL: indexUrl,
        env: { PYTHONPATH: LIBRARY },
        createPyodideModule,
        lockFileContents: /** @type {any} */ ({ info, packages: {} }),
        fsInit: async (fileSystem) => unzip(fileSystem, LIBRARY, await stdlib),
      }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
