"""A result cut down for an agent, who pays for every word. It keeps its keys, and loses only the ends of lists."""

from collections.abc import Mapping
from typing import Any

_MOST_ITEMS = 10
_ALWAYS_WHOLE = ("notices", "doubts", "calibration", "coverage", "levels", "recipe")


def shortened(result: Mapping[str, Any]) -> dict[str, Any]:
    """`omitted` counts the items that each list has lost."""
    omitted: dict[str, int] = {}

    def cut(value: Any, path: str) -> Any:
        if isinstance(value, Mapping):
            return {key: one if key in _ALWAYS_WHOLE else cut(one, f"{path}{key}.") for key, one in value.items()}
        if not isinstance(value, list):
            return value
        if path.endswith("forecasters.") and all(isinstance(one, Mapping) for one in value):
            value = sorted(value, key=lambda one: one.get("standing") or len(value) + 1)
        if len(value) > _MOST_ITEMS:
            omitted[path.removesuffix(".")] = len(value) - _MOST_ITEMS
        return [_without_tables(item) for item in value[:_MOST_ITEMS]]

    return {**cut(result, ""), "omitted": omitted}


def _without_tables(item: Any) -> Any:
    if not isinstance(item, Mapping):
        return item
    return {
        key: [] if isinstance(one, list) and one and isinstance(one[0], Mapping) else one for key, one in item.items()
    }
