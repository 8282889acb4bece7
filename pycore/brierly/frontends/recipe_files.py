"""Recipes as files on disk."""

import json
from pathlib import Path

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.frontends.files import exclusive, read_path, replace_whole
from brierly.reading.recipe.stored import MAX_BYTES_OF_A_RECIPE, is_recipe


def read_recipe(path: Path) -> str:
    """Return the text of a saved recipe."""
    data = read_path(path, MAX_BYTES_OF_A_RECIPE)
    return data.decode(json.detect_encoding(data), errors="replace")


def write_recipe(path: Path, text: str) -> None:
    """Save a recipe. It replaces an earlier recipe, and no other file, since a slip could name the forecasts."""
    with exclusive(path) as real:
        if real.is_file() and real.stat().st_size and not is_recipe(read_path(real)):
            cause = f"{quoted(path, 200)} exists and is not a recipe, so it was not replaced."
            raise BrierlyError("unwritable-file", cause, "Save the recipe under another name.")
        replace_whole(real, text.encode())
