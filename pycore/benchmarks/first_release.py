"""The baseline for start-up: the site as the first release builds it."""

import io
import sys
import zipfile
from pathlib import Path

from sitebuild.paths import ROOT
from sitebuild.programs import run

COMMIT = "7d49134"


def built_site() -> Path:
    folder = ROOT / ".build" / f"release-{COMMIT}"
    if not (folder / "dist" / "brierly.html").exists():
        with zipfile.ZipFile(io.BytesIO(run("git", "archive", "--format=zip", COMMIT, cwd=ROOT, capture=True))) as tree:
            tree.extractall(folder)
        run(sys.executable, folder / "build.py", cwd=folder, capture=True)
    return folder / "dist"
