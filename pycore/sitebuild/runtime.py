"""The five files that the engine starts from. The hosted page fetches them; the single file carries them."""

import base64
import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path

from brierly.views import markup
from brierly.views.loading import COMPILED_FOLDER
from sitebuild.archives import file_pack, plain_zip
from sitebuild.bundling import bundle_worker
from sitebuild.bytecode import Compiled, compile_for_pyodide
from sitebuild.paths import PYODIDE, SITEBUILD
from sitebuild.trimming import module_name, needed_modules
from sitebuild.wheels import build_core_wheel, download_wheels, read_zip

SHIPPED_WHEELS = SITEBUILD / "shipped-wheels.txt"
BRIDGE = SITEBUILD / "in_pyodide" / "brierly_bridge.py"
DATA_SUFFIX = ".bin"  # chardet's models.
MARKUP_TEMPLATE = ".html.jinja"
NOT_IN_THE_PAGE = ("brierly/frontends/cli/", "brierly/frontends/server/", "brierly/__main__.py", "brierly/format.md")


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    """By the names that web/engine/protocol.js gives them."""
    wheel_name: str
    left_out: dict[str, bytes]
    """The compiled modules that trimming dropped, by path. Tests borrow them to run pytest in this runtime."""


def build_runtime() -> Runtime:
    wheel_name, core_files = _core_files()
    core = compile_for_pyodide("core", core_files)
    stdlib = compile_for_pyodide("stdlib", read_zip(PYODIDE / "python_stdlib.zip"))
    libraries = compile_for_pyodide("libraries", _library_files())

    available = _modules(stdlib) | _modules(libraries)
    needed = needed_modules([BRIDGE.stem, *(name for names in core.imports.values() for name in names)], available)

    def trimmed(compiled: Compiled) -> dict[str, bytes]:
        return {
            path: content
            for path, content in compiled.files.items()
            if module_name(path) in needed or path.endswith(DATA_SUFFIX)
        }

    files = {
        "worker": bundle_worker(),
        "interpreter": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": plain_zip(trimmed(stdlib)),
        "libraries": file_pack(trimmed(libraries)),
        "core": _wheel(core.files),
    }
    everything = stdlib.files | libraries.files
    left_out = {path: content for path, content in everything.items() if module_name(path) not in {*needed, None}}
    return Runtime(files, wheel_name, left_out)


def _core_files() -> tuple[str, dict[str, bytes]]:
    with tempfile.TemporaryDirectory() as folder:
        wheel = build_core_wheel(Path(folder))
        files = read_zip(wheel)
    unneeded = [path for path in files if path.startswith(NOT_IN_THE_PAGE) or path.endswith(MARKUP_TEMPLATE)]
    return wheel.name, {
        path: content for path, content in files.items() if path not in unneeded
    } | _compiled_templates()


def _compiled_templates() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        markup.environment().compile_templates(
            folder, filter_func=lambda name: name.endswith(MARKUP_TEMPLATE), zip=None, ignore_errors=False
        )
        return {f"brierly/views/{COMPILED_FOLDER}/{file.name}": file.read_bytes() for file in Path(folder).iterdir()}


def _library_files() -> dict[str, bytes]:
    files = {BRIDGE.name: BRIDGE.read_bytes()}
    for wheel in download_wheels(SHIPPED_WHEELS):
        for path, content in read_zip(wheel).items():
            if path.endswith((".py", "-emscripten.so", DATA_SUFFIX)) and "/tests/" not in path:
                files[path] = content
    return files


def _modules(compiled: Compiled) -> dict[str, list[str]]:
    return {name: compiled.imports.get(path, []) for path in compiled.files if (name := module_name(path))}


def _wheel(files: dict[str, bytes]) -> bytes:
    """The core's wheel again, now holding bytecode, with a RECORD that lists what is really in it."""
    record_path = next(path for path in files if path.endswith(".dist-info/RECORD"))
    lines = [f"{record_path},,\n"]
    for path in sorted(files.keys() - {record_path}):
        digest = base64.urlsafe_b64encode(hashlib.sha256(files[path]).digest()).rstrip(b"=").decode()
        lines.append(f"{path},sha256={digest},{len(files[path])}\n")
    return plain_zip(files | {record_path: "".join(lines).encode()})
