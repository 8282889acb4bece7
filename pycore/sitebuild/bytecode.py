"""Turning Python sources into the bytecode that Pyodide loads, so that no visitor waits for the compiler."""

import json
from dataclasses import dataclass
from pathlib import Path

from sitebuild.archives import plain_zip
from sitebuild.cache import cached_folder
from sitebuild.paths import PYODIDE, SITEBUILD
from sitebuild.programs import run
from sitebuild.wheels import read_zip

RUNNER = SITEBUILD / "run_in_pyodide.mjs"
COMPILER = SITEBUILD / "in_pyodide" / "compile_sources.py"
# All other code loses its docstrings and asserts, to download and load faster. Pyodide reads its own docstrings.
KEEP_DOCSTRINGS = json.dumps(["brierly/", "_pyodide/"])


@dataclass(frozen=True)
class Compiled:
    """Files by path, each .py replaced by its .pyc, and the dotted names that each .pyc imports."""

    files: dict[str, bytes]
    imports: dict[str, list[str]]


def compile_for_pyodide(name: str, files: dict[str, bytes]) -> Compiled:
    sources = plain_zip({path: content for path, content in files.items() if path.endswith(".py")})

    def compile_into(folder: Path) -> None:
        print(f"Compiling the {name}", flush=True)
        (folder / "sources.zip").write_bytes(sources)
        (folder / "keep-docstrings.json").write_text(KEEP_DOCSTRINGS)
        run("node", RUNNER, PYODIDE, COMPILER, folder)
        (folder / "sources.zip").unlink()

    inputs = [
        sources,
        KEEP_DOCSTRINGS.encode(),
        *(file.read_bytes() for file in (RUNNER, COMPILER, PYODIDE / "package.json")),
    ]
    folder = cached_folder(f"bytecode-{name}", inputs, compile_into)
    others = {path: content for path, content in files.items() if not path.endswith(".py")}
    return Compiled(others | read_zip(folder / "compiled.zip"), json.loads((folder / "imports.json").read_bytes()))
