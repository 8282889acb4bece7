"""The Python and Node packages that building and testing need. Uses only the standard library."""

import os
import sys
import tomllib
from pathlib import Path

from sitebuild.cache import fingerprint
from sitebuild.paths import NODE_MODULES, PYPROJECT, VENV, WEB
from sitebuild.programs import BuildError, run

VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_NODE = 20


def inside_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def install_python_packages(*, for_tests: bool) -> None:
    """Fill .venv, again whenever pyproject.toml has changed."""
    settings = PYPROJECT.read_text(encoding="utf-8")
    stamp = VENV / f"installed-{'test' if for_tests else 'build'}-{fingerprint([settings])}"
    if stamp.exists() and VENV_PYTHON.exists():
        return
    print("Installing Python packages into .venv", flush=True)
    if not VENV_PYTHON.exists():
        run(sys.executable, "-m", "venv", VENV)
    # The groups are read here because the pip that comes with Python 3.11 has no --group.
    project = tomllib.loads(settings)
    groups = project["dependency-groups"]
    requirements = groups["build"] + (groups["dev"] if for_tests else [])
    extras = ",".join(project["project"].get("optional-dependencies", {})) if for_tests else ""
    run(VENV_PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]" if extras else ".", *requirements)
    for outdated in VENV.glob("installed-*"):
        if not outdated.name.endswith(fingerprint([settings])):
            outdated.unlink()
    stamp.touch()


def install_node_packages() -> None:
    """Fill web/node_modules, again whenever the lock file has changed."""
    stamp = NODE_MODULES / f".installed-{fingerprint([(WEB / 'package-lock.json').read_bytes()])}"
    if stamp.exists():
        return
    version = run("node", "--version", capture=True).decode().strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Building Brierly needs Node {OLDEST_NODE} or newer; this is {version}.")
    print("Installing Node packages into web/node_modules", flush=True)
    run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", cwd=WEB)
    stamp.touch()
