"""What Python would compile anew at every start: the methods of each dataclass, and each regular expression.

The build notes these, in the very runtime that ships. The page looks each up by its source, and compiles any other
as usual. Ships in the page as a top-level module.
"""

import importlib
import marshal
from collections.abc import Callable
from types import CodeType
from typing import Any

FILE_NAME = "precompiled.marshal"
# None of these three has a public place to hook into.
_dataclasses, _patterns, _matcher = (
    vars(importlib.import_module(name)) for name in ("dataclasses", "re._compiler", "_sre")
)
_compile_pattern, _make_pattern = _patterns["compile"], _matcher["compile"]


def start_noting() -> Callable[[], bytes]:
    """Gives a function that returns all that has been compiled since."""
    methods: dict[str, CodeType] = {}
    patterns: dict[tuple[Any, int], tuple[Any, ...]] = {}
    made: list[tuple[Any, ...]] = []

    def run_methods(source: str, *scopes: dict[str, Any]) -> None:
        methods[source] = compile(source, "<string>", "exec")
        exec(methods[source], *scopes)

    def make_pattern(source: Any, flags: int, code: list[int], *groups: Any) -> Any:
        made.append((source, int(flags), list(map(int, code)), *groups))
        return _make_pattern(*made[-1])

    def compile_pattern(source: Any, flags: int = 0) -> Any:
        pattern = _compile_pattern(source, flags)
        patterns[source, int(flags)] = made.pop()
        return pattern

    _dataclasses["exec"], _patterns["compile"], _matcher["compile"] = run_methods, compile_pattern, make_pattern
    return lambda: marshal.dumps((methods, patterns))


def use(noted: bytes) -> None:
    methods, patterns = marshal.loads(noted)

    def compile_pattern(source: Any, flags: int = 0) -> Any:
        known = patterns.get((source, flags))
        return _make_pattern(*known) if known else _compile_pattern(source, flags)

    _dataclasses["exec"] = lambda source, *scopes: exec(methods.get(source, source), *scopes)
    _patterns["compile"] = compile_pattern
