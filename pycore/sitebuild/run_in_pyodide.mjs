// Usage: node run_in_pyodide.mjs PYODIDE_FOLDER SCRIPT WORK_FOLDER
// Runs a Python script in the stock Pyodide, with the work folder as its current directory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, script, workFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
// The seed keeps builds repeatable. Bytecode without the columns of each instruction is a sixth smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/mounted", workFolder);
pyodide.FS.chdir("/mounted");
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message); // Left to itself, Node would print a megabyte of minified source.
  process.exitCode = 1;
}
