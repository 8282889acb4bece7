"""Python runs this first, so that the rest of its start-up is quicker."""

import gc
import marshal
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader

TYPE_CHECKING = False  # The typing module is not loaded yet.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType

_PYC_HEADER_BYTES = 16
_LARGEST_MODULE_BYTES = 2_000_000


class BytecodeLoader(SourcelessFileLoader):
    """Reads a module in one call. The build wrote its header for this very interpreter, so that needs no check."""

    def get_code(self, fullname: "str | None") -> "CodeType":
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            content = os.read(descriptor, _LARGEST_MODULE_BYTES)
        finally:
            os.close(descriptor)
        code: CodeType = marshal.loads(memoryview(content)[_PYC_HEADER_BYTES:])
        return code


class BytecodeFinder:
    """Lists each folder once, where Python's own finder asks the slow file system several times for each module."""

    def __init__(self) -> None:
        self._listed: dict[str, set[str]] = {}

    def find_spec(self, name: str, folders: "Sequence[str] | None" = None, _target: object = None) -> ModuleSpec | None:
        last = name.rpartition(".")[2]
        for folder in folders or sys.path:
            is_package = last in self._names(folder) and "__init__.pyc" in self._names(f"{folder}/{last}")
            if is_package or f"{last}.pyc" in self._names(folder):
                file = f"{folder}/{last}{'/__init__' * is_package}.pyc"
                spec = ModuleSpec(name, BytecodeLoader(name, file), origin=file)
                spec.submodule_search_locations = [f"{folder}/{last}"] if is_package else None
                spec.has_location = True
                return spec
        return None

    def _names(self, folder: str) -> set[str]:
        if folder not in self._listed:
            try:
                self._listed[folder] = set(os.listdir(folder))  # noqa: PTH208 (pathlib is not loaded yet)
            except OSError:
                self._listed[folder] = set()
        return self._listed[folder]


# Nearly all that start-up makes lives for good, so looking for garbage in it is wasted.
gc.disable()
sys.meta_path.insert(sys.meta_path.index(PathFinder), BytecodeFinder())
