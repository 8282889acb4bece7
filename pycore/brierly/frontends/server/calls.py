"""Running an operation for a remote caller."""

from collections.abc import Mapping
from typing import Any

from brierly.operations.skill import build_settings, served_path, skill_text
from brierly.operations.table import Operation
from brierly.predictions.settings import resolve_settings

BODY_BYTES = 10_000_000


def call(operation: Operation, arguments: Mapping[str, Any], server_url: str | None) -> Any:
    """The same JSON as from Python, but for one thing: a server has an address for the skill under any settings."""
    result = operation(arguments)
    if operation.function is build_settings and server_url:
        result["link"] = server_url + served_path(resolve_settings(result["preset"], result["settings"]))
    return result


def skill_for(choices: Mapping[str, str]) -> str:
    """`choices` hold a preset and any settings, side by side. An empty one is not given."""
    changes = {name: value for name, value in choices.items() if value}
    return skill_text(resolve_settings(changes.pop("preset", "core"), changes))
