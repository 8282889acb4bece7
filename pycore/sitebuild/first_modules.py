"""Which modules the first score waits for. One that this misses still ships, and is waited for when it is needed."""

import json
from pathlib import Path

from sitebuild.archives import plain_zip
from sitebuild.bytecode import RUNNER
from sitebuild.cache import cached_folder
from sitebuild.paths import PYODIDE, SITEBUILD
from sitebuild.programs import run

SCRIPT = SITEBUILD / "in_pyodide" / "first_score.py"


def first_modules(site_packages: dict[str, bytes]) -> set[str]:
    archive = plain_zip(site_packages)

    def trace(folder: Path) -> None:
        (folder / "site-packages.zip").write_bytes(archive)
        run("node", RUNNER, PYODIDE, SCRIPT, folder)
        (folder / "site-packages.zip").unlink()

    folder = cached_folder("first-modules", [archive, SCRIPT.read_bytes()], trace)
    return set(json.loads((folder / "modules.json").read_bytes()))
