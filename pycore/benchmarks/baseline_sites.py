"""The baselines for start-up: the site as the last release builds it, and today's with nothing compiled ahead."""

import io
import marshal
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

from sitebuild.archives import plain_zip
from sitebuild.in_pyodide.brierly_precompiled import FILE_NAME
from sitebuild.paths import ROOT
from sitebuild.programs import run
from sitebuild.runtime import build_runtime
from sitebuild.site import build_site

RELEASE = "ab397a4"


def of_the_release() -> Path:
    folder = ROOT / ".build" / f"release-{RELEASE}"
    if not (folder / "dist" / "brierly.html").exists():
        archive = run("git", "archive", "--format=zip", RELEASE, cwd=ROOT, capture=True)
        with zipfile.ZipFile(io.BytesIO(archive)) as tree:
            tree.extractall(folder)
        run(sys.executable, folder / "build.py", cwd=folder, capture=True)
    return folder / "dist"


def without_precompiling() -> Path:
    """Return a site in which `brierly_precompiled` knows nothing, so that Python compiles everything as usual."""
    runtime, folder = build_runtime(), ROOT / ".build" / "without-precompiling"
    with zipfile.ZipFile(io.BytesIO(runtime.files["core"])) as core:
        files = {name: core.read(name) for name in core.namelist()} | {FILE_NAME: marshal.dumps(({}, {}))}
    build_site(folder, replace(runtime, files=runtime.files | {"core": plain_zip(files)}))
    return folder
