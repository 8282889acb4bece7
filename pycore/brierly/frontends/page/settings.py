"""The settings form's requests."""

from typing import Any

from brierly.operations.skill import built
from brierly.predictions.settings import resolve_settings, settings_from_file


def build(request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
    """From the form's preset and changes, or from the bytes of a settings file."""
    settings = resolve_settings(request["preset"], request["changes"]) if data is None else settings_from_file(data)
    return {**built(settings), "changes": settings.changes, "file": settings.as_file()}
