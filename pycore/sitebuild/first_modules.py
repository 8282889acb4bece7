"""Which modules the first score waits for. One that this misses still ships, and is waited for when it is needed."""

import json
from pathlib import Path

from sitebuild.archives import plain_zip
from sitebuild.bytecode import RUNNER
from sitebuild.cache import cached_folder
from sitebuild.in_pyodide.brierly_precompiled import FILE_NAME
from sitebuild.paths import PYODIDE, SITEBUILD
from sitebuild.programs import run

SCRIPT = SITEBUILD / "in_pyodide" / "first_score.py"


def trace_first_score(site_packages: dict[str, bytes]) -> tuple[set[str], dict[str, bytes]]:
    """The modules, and a file of what they compile as they load."""
    archive = plain_zip(site_packages)

    def trace(folder: Path) -> None:
        (folder / "site-packages.zip").write_bytes(archive)
        run("node", RUNNER, PYODIDE, SCRIPT, folder)
        (folder / "site-packages.zip").unlink()

    folder = cached_folder("first-modules", [archive, SCRIPT.read_bytes()], trace)
    return set(json.loads((folder / "modules.json").read_bytes())), {FILE_NAME: (folder / FILE_NAME).read_bytes()}
