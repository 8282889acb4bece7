"""A recipe as the JSON that users keep. Fields at their default are left out, so that it is short enough to edit."""

import re
import types
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.reading.recipe.checks import check_recipe, damaged
from brierly.reading.recipe.types import VERSION, Recipe

_MARK = {"brierly": "recipe"}
_HAS_THE_MARK = re.compile(rb'\A\s*\{.*"brierly"\s*:\s*"recipe"', re.S)
MAX_BYTES_OF_A_RECIPE = 5_000_000
_MAX_WHOLE_NUMBER = 2**53
_NOUNS = {str: "text", int: "a whole number", bool: "true or false", float: "a number"}


def is_recipe(text: bytes) -> bool:
    """Return whether a file that was opened among others says that it is a recipe."""
    if len(text) > MAX_BYTES_OF_A_RECIPE or b'"brierly"' not in text or not _HAS_THE_MARK.match(text):
        return False
    try:
        # A report holds a recipe further in, and is none itself.
        return jsontext.loads_object(text, "The recipe").items() >= _MARK.items()
    except BrierlyError:
        return True  # It is then refused as a damaged recipe.


def recipe_to_json(recipe: Recipe) -> dict[str, Any]:
    return {**_MARK, "version": VERSION, **_to_json(recipe)}


def recipe_from_json(given: Mapping[str, Any] | str | bytes) -> Recipe:
    """Return the recipe in a JSON object or its text, or raise an error that says which part is damaged."""
    stored = dict(given) if isinstance(given, Mapping) else _parsed(given)
    stored.pop("brierly", None)
    version = stored.pop("version", None)
    if type(version) is not int or version < 1:
        raise damaged("version", f"is {_shown(version)}, and must be {VERSION}")
    if version > VERSION:
        cause = f"The recipe has version {quoted(version)}, and this Brierly reads only version {VERSION}."
        raise BrierlyError("newer-recipe", cause, "Update Brierly, or read the files without it and save a new one.")
    recipe: Recipe = _from_json(stored, Recipe, "")
    check_recipe(recipe)
    return recipe


def _parsed(text: str | bytes) -> dict[str, Any]:
    try:
        return jsontext.loads_object(text, "The recipe")
    except BrierlyError as error:
        remedy = "Correct it, or read the files without it and save a new one."
        raise BrierlyError("bad-recipe", error.cause, remedy, line=error.line) from None


def _default_of(one: "Field[Any]") -> Any:
    return one.default if one.default_factory is MISSING else one.default_factory()


def _to_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_to_json(item) for item in value]
    if not is_dataclass(value):
        return value
    changed = (one.name for one in fields(value) if getattr(value, one.name) != _default_of(one))
    return {name: _to_json(getattr(value, name)) for name in changed}


def _from_json(value: Any, hint: Any, path: str) -> Any:
    """Return the value as the type in `hint`. `path` says where it stands, as in `tables[0].columns`."""
    origin, members = get_origin(hint), get_args(hint)
    if origin in (Union, types.UnionType):
        return None if value is None else _from_json(value, members[0], path)
    if origin is Literal:
        if not any(type(value) is type(member) and value == member for member in members):
            raise damaged(path, f"is {_shown(value)}, and must be {listing(list(map(str, members)), 'or', most=20)}")
        return value
    if origin is tuple:
        return _tuple_from_json(value, members, path)
    if is_dataclass(hint):
        return _object_from_json(value, hint, path)
    if hint is float and type(value) is int and abs(value) <= _MAX_WHOLE_NUMBER:
        return float(value)
    if type(value) is not hint or (hint is int and abs(value) > _MAX_WHOLE_NUMBER):
        raise damaged(path, f"is {_shown(value)}, and must be {_NOUNS[hint]}")
    # A lone surrogate can arrive in JSON, and could not be written back out.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _tuple_from_json(value: Any, members: tuple[Any, ...], path: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise damaged(path, f"is {_shown(value)}, and must be a list")
    hints = [members[0]] * len(value) if members[-1] is Ellipsis else members
    if len(hints) != len(value):
        raise damaged(path, f"must have {len(hints)} items")
    return tuple(_from_json(item, hints[at], f"{path}[{at}]") for at, item in enumerate(value))


def _object_from_json(value: Any, made: Any, path: str) -> Any:
    if not isinstance(value, Mapping):
        raise damaged(path, f"is {_shown(value)}, and must be an object")
    hints, prefix = get_type_hints(made), f"{path}." if path else ""
    for name in value:
        if name not in hints:
            raise damaged(f"{prefix}{name}", f"is not known. The keys there are {listing(list(hints), most=20)}")
    for one in fields(made):
        if one.name not in value and _default_of(one) is MISSING:
            raise damaged(f"{prefix}{one.name}", "is missing")
    return made(**{name: _from_json(item, hints[name], f"{prefix}{name}") for name, item in value.items()})


def _shown(value: Any) -> str:
    if value is None:
        return "missing"
    return "a list" if isinstance(value, list) else "an object" if isinstance(value, Mapping) else quoted(value)
