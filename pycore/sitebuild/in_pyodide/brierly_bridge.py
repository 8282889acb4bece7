"""What the worker calls. Ships in the page as the top-level module `brierly_bridge`."""

import gc
from typing import Protocol


class JavaScriptBytes(Protocol):
    def to_bytes(self) -> bytes: ...


async def install_core(wheel_path: str) -> None:
    # Nearly everything made during start-up lives for good, so looking for garbage in it is wasted time.
    gc.disable()
    import micropip

    await micropip.install(f"emfs:{wheel_path}", deps=False)


def import_core() -> None:
    import brierly.frontends.page.browser  # noqa: F401

    gc.freeze()
    gc.enable()


def warm_up() -> None:
    from brierly.frontends.page import browser

    browser.warm_up()


def handle(request: str, data: JavaScriptBytes | None = None) -> str:
    from brierly.frontends.page import browser

    # The one copy of the input: from JavaScript's memory into Python's.
    return browser.handle(request, None if data is None else data.to_bytes())
