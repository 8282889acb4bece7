// Starts Pyodide and the core from bytes in memory.
/** @import { Bytes, Runtime, Stage } from "../protocol.js" */
import { loadPyodide } from "pyodide";
// @ts-expect-error Emscripten's output comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

// Pyodide asks for two files by URL. It gets them from a stand-in for fetch, so this address is never looked up.
const INDEX_URL = "https://runtime.invalid/";

/**
 * @param {Runtime} runtime
 * @param {(stage: Stage) => void} onStage
 */
export async function startPython({ files, wheelName }, onStage) {
  const pyodide = await startInterpreter(files);
  const bridge = pyodide.pyimport("brierly_bridge");

  onStage("install");
  const wheelPath = `/tmp/${wheelName}`;
  pyodide.FS.writeFile(wheelPath, files.core);
  await bridge.install_core(wheelPath);

  onStage("import");
  bridge.import_core();
  return { pyodide, bridge };
}

/** @param {Runtime["files"]} files */
async function startInterpreter(files) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  /** @type {Record<string, Bytes>} */
  const answers = { "pyodide.asm.wasm": files.interpreter, "python_stdlib.zip": files.stdlib };
  globalThis.fetch = async (url) => new Response(answers[String(url).slice(INDEX_URL.length)]);
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide only logs a failure to instantiate, and then never settles. The bytes are at hand, so no stream either.
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = WebAssembly.instantiate(files.interpreter, imports);
        instantiating.catch(reject);
        return instantiating;
      };
      loadPyodide({
        indexURL: INDEX_URL,
        createPyodideModule,
        lockFileContents: /** @type {any} */ ({ info, packages: {} }),
        fsInit: async (fileSystem, { sitePackages }) => layOutPack(fileSystem, sitePackages, files.libraries),
      }).then(resolve, reject);
    }).then((pyodide) => /** @type {import("pyodide").PyodideAPI} */ (pyodide));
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
