"""Runs inside the shipped runtime: lends pytest the modules that trimming dropped, and denies them to the core."""

import builtins
import importlib
import os
import sys
from importlib.machinery import PathFinder
from types import ModuleType

LEFT_OUT = "/scratch/left-out"
TEST_TOOLS = "/scratch/tools"


class LendingFinder:
    """Last in line, so it is asked only for what the runtime lacks."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        refuse_if_for_the_core(name)
        folder = "/".join(name.split(".")[:-1])
        spec = PathFinder.find_spec(name, [f"{LEFT_OUT}/{folder}", f"{TEST_TOOLS}/{folder}"])
        return spec if spec and spec.loader else None


def is_borrowed(module):
    return (getattr(module, "__dict__", {}).get("__file__") or "").startswith("/scratch/")


def refuse_if_for_the_core(name):
    """Raise as the page would, if the core is asking, directly or through shipped libraries."""
    frame = sys._getframe()
    while frame:
        asker = frame.f_globals.get("__name__") or ""
        if asker.partition(".")[0] == "brierly":
            raise ModuleNotFoundError(f"No module named {name!r} in the shipped runtime; see trimming.py", name=name)
        if asker != __name__ and (frame.f_globals.get("__file__") or "").startswith(("/scratch/", "/checkout/")):
            return
        frame = frame.f_back


def checked(module):
    if isinstance(module, ModuleType) and is_borrowed(module):
        refuse_if_for_the_core(module.__name__)
    return module


class WatchedPackage(ModuleType):
    """Once a test has used `np.random`, the core could reach it with no import at all."""

    def __getattribute__(self, name):
        return checked(super().__getattribute__(name))


def guard_modules_already_lent():
    real_import, real_import_module = builtins.__import__, importlib.import_module

    def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
        module = checked(real_import(name, globals, locals, fromlist, level))
        if level == 0:
            checked(sys.modules.get(name))
        for member in fromlist or ():
            checked(sys.modules.get(f"{module.__name__}.{member}"))
        return module

    builtins.__import__ = guarded_import
    importlib.import_module = lambda name, package=None: checked(real_import_module(name, package))
    real_import("numpy").__class__ = WatchedPackage


def main(arguments):
    sys.dont_write_bytecode = True
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"
    sys.meta_path.append(LendingFinder)
    guard_modules_already_lent()
    import pytest

    os.chdir("/checkout")
    # Pyodide cannot duplicate file descriptors, which the fault handler and the default capture need.
    options = [
        "-q",
        "--capture=sys",
        "-p",
        "no:faulthandler",
        "-p",
        "no:cacheprovider",
        "-p",
        "_hypothesis_pytestplugin",
    ]
    return int(pytest.main([*options, *arguments]))
