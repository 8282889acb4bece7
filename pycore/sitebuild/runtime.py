"""The six files that the engine starts from. The hosted page fetches them; the single file carries them."""

import base64
import hashlib
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from brierly.views import markup
from brierly.views.loading import COMPILED_FOLDER
from sitebuild.archives import plain_zip
from sitebuild.bundling import bundle_worker
from sitebuild.bytecode import Compiled, compile_for_pyodide
from sitebuild.first_modules import trace_first_score
from sitebuild.paths import PYODIDE, SITEBUILD
from sitebuild.trimming import module_name, needed_modules
from sitebuild.wheels import build_core_wheel, download_wheels, read_zip

SHIPPED_WHEELS = SITEBUILD / "shipped-wheels.txt"
BRIDGE = SITEBUILD / "in_pyodide" / "brierly_bridge.py"
PRECOMPILER = SITEBUILD / "in_pyodide" / "brierly_precompiled.py"
STARTER = SITEBUILD / "in_pyodide" / "sitecustomize.py"
DATA_SUFFIX = ".bin"  # chardet's models.
WHEEL_RECORDS = (".dist-info/METADATA", ".dist-info/RECORD", ".dist-info/WHEEL")
ONLY_DOCSTRINGS = "numpy/_core/_add_newdocs"
# NumPy loads this as it starts, but the core uses no linear algebra. A module that refuses any use stands in for it.
LINEAR_ALGEBRA = "numpy/linalg/_umath_linalg"
NO_LINEAR_ALGEBRA = SITEBUILD / "in_pyodide" / "no_linear_algebra.py"
MARKUP_TEMPLATE = ".html.jinja"
NOT_IN_THE_PAGE = (
    "brierly-",
    "brierly/frontends/cli/",
    "brierly/frontends/server/",
    "brierly/__main__.py",
    "brierly/format.md",
)


# The wheels that no pasted text needs, by the package that each holds. micropip installs them on first use.
LATER_WHEELS = ("chardet", "markdown_it", "mdurl", "python_calamine")
SITE_PACKAGES = "site-packages/"


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    """By the names that web/engine/protocol.js gives them, in the order in which they are needed."""
    left_out: dict[str, bytes]
    """The compiled modules that trimming dropped, by path. Tests borrow them to run pytest in this runtime."""


def build_runtime() -> Runtime:
    core = compile_for_pyodide("core", _core_files())
    stdlib = compile_for_pyodide(
        "stdlib", read_zip(PYODIDE / "python_stdlib.zip") | {STARTER.name: STARTER.read_bytes()}
    )
    libraries = compile_for_pyodide("libraries", _library_files())

    available = _modules(stdlib) | _modules(libraries)
    starters = {BRIDGE.stem, PRECOMPILER.stem, STARTER.stem}
    needed = needed_modules([*starters, *(name for names in core.imports.values() for name in names)], available)
    shipped = {path: data for path, data in libraries.files.items() if module_name(path) in {*needed, None}}
    shipped_stdlib = {path: data for path, data in stdlib.files.items() if module_name(path) in needed}
    first, precompiled = trace_first_score(shipped | core.files)
    first |= starters

    wheels = _later_wheels(shipped)
    loose = {path: data for path, data in shipped.items() if module_name(path) and not path.startswith(LATER_WHEELS)}
    first_stdlib, later_stdlib = _split(shipped_stdlib, first)
    first_libraries, later_libraries = _split(loose, first)
    first_core, later_core = _split(core.files, first)
    later_libraries |= later_core
    later = dict.fromkeys(map(str, map(module_name, later_stdlib | later_libraries))) | {
        package: name for package, (name, _) in wheels.items()
    }
    later_libraries |= dict(wheels.values())
    files = {
        "worker": bundle_worker(),
        "interpreter": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": plain_zip(first_stdlib),
        "libraries": plain_zip(first_libraries | {"later_modules.json": json.dumps(later, sort_keys=True).encode()}),
        "core": plain_zip(first_core | precompiled),
        "rest": plain_zip(later_stdlib | {SITE_PACKAGES + path: data for path, data in later_libraries.items()}),
    }
    everything = stdlib.files | libraries.files
    return Runtime(files, {path: data for path, data in everything.items() if module_name(path) not in {*needed, None}})


def _split(files: dict[str, bytes], first: set[str]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Templates and styles are not imported by their names, so they come first."""
    early = {
        path: data
        for path, data in files.items()
        if module_name(path) in first or not module_name(path) or COMPILED_FOLDER in path
    }
    return early, {path: data for path, data in files.items() if path not in early}


def _later_wheels(shipped: dict[str, bytes]) -> dict[str, tuple[str, bytes]]:
    """For each package, its wheel's name and the wheel, trimmed and compiled."""
    wheels = {}
    for wheel in download_wheels(SHIPPED_WHEELS):
        for package in filter(wheel.name.startswith, LATER_WHEELS):
            about = {path: data for path, data in read_zip(wheel).items() if path.endswith(WHEEL_RECORDS)}
            own = {path: data for path, data in shipped.items() if path.startswith(f"{package}/")}
            wheels[package] = (wheel.name, _wheel(about | own))
    return wheels


def _core_files() -> dict[str, bytes]:
    """The core's wheel, unpacked here so that no visitor waits for an installer."""
    with tempfile.TemporaryDirectory() as folder:
        files = read_zip(build_core_wheel(Path(folder)))
    unneeded = [path for path in files if path.startswith(NOT_IN_THE_PAGE) or path.endswith(MARKUP_TEMPLATE)]
    return {path: content for path, content in files.items() if path not in unneeded} | _compiled_templates()


def _compiled_templates() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        markup.environment().compile_templates(
            folder, filter_func=lambda name: name.endswith(MARKUP_TEMPLATE), zip=None, ignore_errors=False
        )
        return {f"brierly/views/{COMPILED_FOLDER}/{file.name}": file.read_bytes() for file in Path(folder).iterdir()}


def _library_files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in (BRIDGE, PRECOMPILER)}
    for wheel in download_wheels(SHIPPED_WHEELS):
        for path, content in read_zip(wheel).items():
            if path.endswith((".py", "-emscripten.so", DATA_SUFFIX)) and "/tests/" not in path:
                files[path] = b"" if path.startswith(ONLY_DOCSTRINGS) else content
    kept = {path: content for path, content in files.items() if not path.startswith(LINEAR_ALGEBRA)}
    return kept | {f"{LINEAR_ALGEBRA}.py": NO_LINEAR_ALGEBRA.read_bytes()}


def _modules(compiled: Compiled) -> dict[str, list[str]]:
    return {name: compiled.imports.get(path, []) for path in compiled.files if (name := module_name(path))}


def _wheel(files: dict[str, bytes]) -> bytes:
    """A wheel again, now holding bytecode, with a RECORD that lists what is really in it."""
    record_path = next(path for path in files if path.endswith(".dist-info/RECORD"))
    lines = [f"{record_path},,\n"]
    for path in sorted(files.keys() - {record_path}):
        digest = base64.urlsafe_b64encode(hashlib.sha256(files[path]).digest()).rstrip(b"=").decode()
        lines.append(f"{path},sha256={digest},{len(files[path])}\n")
    return plain_zip(files | {record_path: "".join(lines).encode()})
