"""Getting wheels: the pinned libraries from the package index, and the core from this checkout."""

import sys
import zipfile
from pathlib import Path
from typing import IO

from hatchling.builders.wheel import WheelBuilder

from sitebuild.cache import cached_folder
from sitebuild.paths import ROOT
from sitebuild.programs import run

# These two follow the Pyodide version in web/package.json.
PYTHON_VERSION = "3.14"
WASM_PLATFORM = "pyemscripten_2026_0_wasm32"
# Second choice, for a library that has a pure-Python fallback but no wheel for the first.
FALLBACK_PLATFORM = "manylinux2014_x86_64"


def download_wheels(requirements: Path) -> list[Path]:
    """The wheels for Pyodide that a requirements file pins. pip refuses any whose hash differs."""
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes", f"--python-version={PYTHON_VERSION}"]
    options += [f"--platform={WASM_PLATFORM}", f"--platform={FALLBACK_PLATFORM}"]

    def download(folder: Path) -> None:
        print(f"Downloading the wheels in {requirements.name}", flush=True)
        run(sys.executable, "-m", "pip", "download", *options, "--requirement", requirements, "--dest", folder)

    return sorted(cached_folder(requirements.stem, [requirements.read_bytes(), *options], download).glob("*.whl"))


def build_core_wheel(folder: Path) -> Path:
    """The wheel that `pip install` would build. Hatchling is called directly since build.py shadows `build`."""
    return Path(next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))))


def read_zip(file: Path | IO[bytes]) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in sorted(archive.namelist()) if not name.endswith("/")}
