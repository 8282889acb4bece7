// Starts Pyodide and the core from bytes in memory.
/** @import { Bytes, Runtime, Stage } from "../protocol.js" */
import { loadPyodide } from "pyodide";
// @ts-expect-error Emscripten's output comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

// Pyodide asks for its interpreter and standard library by URL. Stand-ins answer, so this is never looked up.
const INDEX_URL = "https://runtime.invalid/";

/**
 * @param {Runtime} runtime
 * @param {(stage: Stage) => void} onStage
 * @param {string} [indexUrl] Under Node, Pyodide reads those two files from this folder instead.
 */
export async function startPython({ files, wheelName }, onStage, indexUrl = INDEX_URL) {
  const pyodide = await startInterpreter(files, indexUrl);
  const bridge = pyodide.pyimport("brierly_bridge");

  onStage("install");
  const wheelPath = `/tmp/${wheelName}`;
  pyodide.FS.writeFile(wheelPath, files.core);
  await bridge.install_core(wheelPath);

  onStage("import");
  bridge.import_core();
  return { pyodide, bridge };
}

/**
 * @param {Runtime["files"]} files
 * @param {string} indexUrl
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function startInterpreter(files, indexUrl) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  // A real Response would copy megabytes through a stream. Pyodide reads only the standard library from this one.
  globalThis.fetch = async () => /** @type {Response} */ ({ ok: true, arrayBuffer: async () => files.stdlib.buffer });
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide only logs a failure to instantiate, and then never settles. It gets the interpreter here.
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = WebAssembly.instantiate(files.interpreter, imports);
        instantiating.catch(reject);
        return instantiating;
      };
      loadPyodide({
        indexURL: indexUrl,
        createPyodideModule,
        lockFileContents: /** @type {any} */ ({ info, packages: {} }),
        fsInit: async (fileSystem, { sitePackages }) => layOutPack(fileSystem, sitePackages, files.libraries),
      }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * Extension modules are only put in place here; each is compiled when Python first imports it.
 * @param {any} fileSystem Emscripten's FS.
 * @param {string} folder
 * @param {Bytes} pack As written by `file_pack` in sitebuild/archives.py.
 */
function layOutPack(fileSystem, folder, pack) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  for (const [name, size] of index) {
    const path = `${folder}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
