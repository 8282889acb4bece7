"""What `build.py test` runs."""

import compileall
import sys
from pathlib import Path

from sitebuild.chromium import install_chromium_if_missing
from sitebuild.paths import NODE_MODULES, ROOT, WEB
from sitebuild.programs import BuildError, run

TSC = NODE_MODULES / "typescript" / "bin" / "tsc"
LINT_IMPORTS = Path(sys.executable).with_name("lint-imports")
# Each worker runs a browser, hence the cap. Tests differ widely in length, so an idle worker takes over another's.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")


def run_checks(pytest_arguments: list[str]) -> int:
    """Run every check, even after one has failed, and return the exit status."""
    install_chromium_if_missing()
    # Where Python is told to write no bytecode, each of the tests' many commands would compile the core anew.
    compileall.compile_dir(ROOT / "pycore" / "brierly", quiet=1)
    checks: dict[str, list[str | Path]] = {
        "ruff check": [sys.executable, "-m", "ruff", "check", "."],
        "ruff format": [sys.executable, "-m", "ruff", "format", "--check", "."],
        "mypy": [sys.executable, "-m", "mypy"],
        "layers": [LINT_IMPORTS],
        "tsc (page)": ["node", TSC, "--project", WEB],
        "tsc (workers)": ["node", TSC, "--project", WEB / "tsconfig.workers.json"],
        "pytest": [sys.executable, "-m", "pytest", *IN_PARALLEL, *pytest_arguments],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        try:
            run(*command)
        except BuildError:
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0
