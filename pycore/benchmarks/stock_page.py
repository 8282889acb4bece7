"""The baseline for start-up: the same wheels on the stock Pyodide runtime, all installed by micropip."""

import json
import shutil
from pathlib import Path

from sitebuild.archives import plain_zip
from sitebuild.paths import PYODIDE
from sitebuild.runtime import SHIPPED_WHEELS
from sitebuild.wheels import build_core_wheel, download_wheels, read_zip

_PAGE = """<!doctype html><meta charset="utf-8"><script type="module">
import { loadPyodide } from "./pyodide/pyodide.mjs";
const [installer, ...wheels] = WHEELS.map((name) => new URL(name, location).href);
const pyodide = await loadPyodide();
await pyodide.loadPackage(installer);
await pyodide.pyimport("micropip").install.callKwargs(pyodide.toPy(wheels), { deps: false });
const rows = pyodide.toPy(new TextEncoder().encode(ROWS)).tobytes;
const request = JSON.stringify({ action: "score", options: {}, view: {} });
const reply = JSON.parse(pyodide.pyimport("brierly.frontends.page.browser").handle(request, rows()));
document.body.innerHTML = reply.result;
window.scoredAt = performance.now();
</script><body>
"""


def write_stock_page(folder: Path, rows: str) -> None:
    shutil.copytree(PYODIDE, folder / "pyodide")
    names = [_as_installable(wheel, folder) for wheel in download_wheels(SHIPPED_WHEELS)]
    names = [*sorted(names, key=lambda name: not name.startswith("micropip")), build_core_wheel(folder).name]
    page = _PAGE.replace("WHEELS", json.dumps(names)).replace("ROWS", json.dumps(rows))
    (folder / "index.html").write_text(page, encoding="utf-8")


def _as_installable(wheel: Path, folder: Path) -> str:
    """A Linux wheel that ships for its pure-Python fallback is repacked as a pure one."""
    if "linux" not in wheel.name:
        return Path(shutil.copy(wheel, folder)).name
    name = "-".join([*wheel.name.split("-")[:2], "py3-none-any.whl"])
    (folder / name).write_bytes(plain_zip({path: data for path, data in read_zip(wheel).items() if ".so" not in path}))
    return name
