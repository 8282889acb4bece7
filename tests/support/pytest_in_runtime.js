// Starts the built runtime under Node with the worker's own code, then hands over to pytest_in_runtime.py.
// Usage: node BUNDLE SITE WORK_FOLDER CHECKOUT DATA_FOLDER [PYTEST ARGUMENT...]
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { EMPTY_ZIP, startPython } from "../../web/engine/worker/python.js";

const [site, workFolder, checkout, dataFolder, ...pytestArguments] = process.argv.slice(2);
const page = readFileSync(`${site}/index.html`, "utf8");
const manifest = JSON.parse(page.match(/id="runtime-manifest">(.*?)<\/script>/)[1]);
const files = Object.fromEntries(
  manifest.files.map(({ name, url }) => [name, new Uint8Array(gunzipSync(readFileSync(`${site}/${url}`)))]),
);
writeFileSync(`${workFolder}/pyodide.asm.wasm`, files.interpreter);
writeFileSync(`${workFolder}/python_stdlib.zip`, EMPTY_ZIP);

try {
  const { pyodide, bridge, hasTheRest } = await startPython(async (name) => files[name], () => {}, `${workFolder}/`);
  await hasTheRest;
  for (const name of [...bridge._later.wheel_of]) await bridge.install(name);
  pyodide.mountNodeFS("/scratch", workFolder);
  pyodide.mountNodeFS("/checkout", checkout);
  if (dataFolder) {
    pyodide.mountNodeFS("/data", dataFolder);
    pyodide.pyimport("os").environ.set("BRIERLY_TEST_DATA", "/data");
  }
  pyodide.pyimport("sys").path.append("/checkout/tests/support");
  process.exitCode = pyodide.pyimport("pytest_in_runtime").main(pyodide.toPy(pytestArguments));
} catch (error) {
  console.error(error.message);
  process.exitCode = 70;
}
