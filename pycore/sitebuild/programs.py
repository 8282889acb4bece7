"""Running the programs that the build depends on."""

import shutil
import subprocess
from pathlib import Path

from sitebuild.paths import ROOT


class BuildError(Exception):
    """A failure that the person building can act on; shown without a traceback."""


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT, capture: bool = False) -> bytes:
    """Run a program to its end, and return its standard output if `capture` is set."""
    # Looking it up first also finds npm.cmd on Windows.
    executable = shutil.which(str(program))
    if executable is None:
        raise BuildError(f"{program} was not found. Building Brierly needs Python 3.11+ and Node 20+ with npm.")
    command = [executable, *map(str, arguments)]
    finished = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE if capture else None, check=False)
    if finished.returncode:
        raise BuildError(f"This command failed with status {finished.returncode}: {' '.join(command)}")
    return finished.stdout or b""
