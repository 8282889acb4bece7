"""What the worker calls. Ships in the page as the top-level module `brierly_bridge`."""

import gc
import importlib
import json
import sys
from pathlib import Path
from typing import Protocol

_FOLDER = Path(__file__).parent


class JavaScriptBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class NotInstalled(BaseException):
    """Not an ImportError, which a library would take for a module that it has to do without."""


class LaterModules:
    """Last among the finders. It stops a call that needs what the first score did not, so that it can be made again."""

    def __init__(self) -> None:
        self.wheel_of: dict[str, str | None] = json.loads((_FOLDER / "later_modules.json").read_bytes())
        self.wanted = ""

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.wheel_of:
            self.wanted = name
            raise NotInstalled(name)


_later = LaterModules()


def import_core() -> None:
    precompiled = importlib.import_module("brierly_precompiled")
    precompiled.use((_FOLDER / precompiled.FILE_NAME).read_bytes())
    import brierly.frontends.page.browser  # noqa: F401

    gc.freeze()
    gc.enable()  # See sitecustomize.py.
    sys.meta_path.append(_later)


def warm_up() -> None:
    from brierly.frontends.page import browser

    browser.warm_up()


def handle(request: str, data: JavaScriptBytes | None = None) -> str | None:
    """None asks for `install_wanted`, and then the same call."""
    from brierly.frontends.page import browser

    try:
        # The one copy of the input: from JavaScript's memory into Python's.
        return browser.handle(request, None if data is None else data.to_bytes())
    except NotInstalled:
        return None


def note_the_rest() -> None:
    """Once the rest of the runtime is in place, only its wheels have yet to be installed."""
    _later.wheel_of = {name: wheel for name, wheel in _later.wheel_of.items() if wheel}
    importlib.invalidate_caches()


async def install_wanted() -> None:
    if _later.wanted in _later.wheel_of:
        await install(_later.wanted)


async def install(name: str) -> None:
    import micropip

    await micropip.install(f"emfs:{_FOLDER}/{_later.wheel_of[name]}", deps=False)
    del _later.wheel_of[name]
