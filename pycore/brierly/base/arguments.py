"""Arguments described by type hints, and values checked against those hints."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, wraps
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    ParamSpec,
    Required,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted

P = ParamSpec("P")
R = TypeVar("R")
_HUGE = 1e15
_NOUNS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Between:
    """The range of a number, both ends included."""

    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Properties:
    """The JSON schema of each key that a mapping may have."""

    schemas: Mapping[str, Any]


@dataclass(frozen=True)
class Placeholder:
    """What stands for the value in a usage line."""

    text: str


@dataclass(frozen=True)
class Label:
    """What a message calls the value, or one item of a list. `per_cent` is what 1% stands for where it is typed."""

    text: str
    per_cent: float | None = None


@dataclass(frozen=True)
class Hint:
    """A type hint taken apart. `types` are the members of its union, without None."""

    types: tuple[Any, ...]
    nullable: bool = False
    description: str = ""
    between: Between | None = None
    properties: Properties | None = None
    placeholder: str = "VALUE"
    label: Label | None = None

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.types[0]) if get_origin(self.types[0]) is Literal else ()

    @property
    def item(self) -> "Hint | None":
        """What a list holds."""
        return parse_hint(get_args(self.types[0])[0]) if get_origin(self.types[0]) in (list, Sequence) else None


@dataclass(frozen=True)
class Argument:
    name: str
    hint: Hint
    required: bool
    default: Any = None


def parse_hint(hint: Any) -> Hint:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Required, NotRequired):
        return parse_hint(parts[0])
    if origin is Annotated:
        inner = parse_hint(parts[0])
        description = " ".join(note for note in reversed(parts[1:]) if isinstance(note, str))
        between = next((note for note in parts[1:] if isinstance(note, Between)), inner.between)
        properties = next((note for note in parts[1:] if isinstance(note, Properties)), inner.properties)
        placeholder = next((note.text for note in parts[1:] if isinstance(note, Placeholder)), inner.placeholder)
        description = f"{description} {inner.description}".strip()
        label = next((note for note in parts[1:] if isinstance(note, Label)), inner.label)
        return Hint(inner.types, inner.nullable, description, between, properties, placeholder, label)
    if origin in (Union, UnionType):
        members = [parse_hint(part) for part in parts if part is not type(None)]
        types = tuple(one for member in members for one in member.types)
        return replace(members[0], types=types, nullable=type(None) in parts)
    return Hint((hint,))


@cache
def arguments_of(source: Callable[..., Any]) -> tuple[Argument, ...]:
    """The arguments of a function, the fields of a dataclass, or the keys of a TypedDict."""
    hints = get_type_hints(source, include_extras=True)
    if is_typeddict(source):
        required = source.__required_keys__  # type: ignore[attr-defined]
        return tuple(Argument(name, parse_hint(hint), name in required) for name, hint in hints.items())
    return tuple(
        Argument(name, parse_hint(hints[name]), parameter.default is parameter.empty, parameter.default)
        for name, parameter in inspect.signature(source).parameters.items()
        if parameter.kind is not parameter.VAR_KEYWORD and name != "self"
    )


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Check a function's arguments against its hints on every call, so that Python gets the errors JSON does."""

    @wraps(function)
    def call(*positional: P.args, **keywords: P.kwargs) -> R:
        arguments = arguments_of(function)
        given = inspect.signature(function).bind_partial(*positional, **keywords).arguments
        own = {argument.name: given.pop(argument.name, None) for argument in arguments}
        further: dict[str, Any] = next(iter(given.values()), {})
        return function(**check_all(arguments, own), **further)  # type: ignore[call-arg]

    return call


def check_names(arguments: Sequence[Argument], given: Mapping[str, Any], within: str = "") -> None:
    known = [argument.name for argument in arguments]
    for name in given:
        if name not in known:
            cause = f"{within or 'The call'} has no argument {quoted(name)}."
            raise BrierlyError("unknown-argument", cause, f"Use {listing(known, 'or', most=40)}.")


def check_all(arguments: Sequence[Argument], given: Mapping[str, Any], within: str = "") -> dict[str, Any]:
    """The given values, checked. None stands for an optional argument that is not given."""
    check_names(arguments, given, within)
    values = {}
    for argument in arguments:
        name = argument.name
        place = argument.hint.label.text if argument.hint.label else name
        place += f" of {within[0].lower()}{within[1:]}" if within else ""
        if given.get(name) is not None:
            values[name] = check(given[name], argument.hint, place)
        elif argument.required and not (argument.hint.nullable and name in given):
            raise BrierlyError("missing-argument", f"{place} is missing.", argument.hint.description)
    return values


def check(value: Any, hint: Hint, place: str) -> Any:
    if hasattr(value, "tolist") and (hint.item or getattr(value, "ndim", None) == 0):  # From NumPy or pandas.
        value = value.tolist()
    if (value is None and hint.nullable) or hint.types == (Any,):
        return value
    wanted = hint.types[0]
    if item := hint.item:
        values = [value] if isinstance(value, str) and item.types == (str,) else value
        if isinstance(values, list | tuple):
            each = f"{item.label.text} {{}}" if item.label else f"Item {{}} of {place}"
            return [check(one, item, each.replace("{}", str(number), 1)) for number, one in enumerate(values, 1)]
    elif is_typeddict(wanted) and isinstance(value, Mapping):
        return check_all(arguments_of(wanted), value, place)
    elif get_origin(wanted) in (dict, Mapping) and isinstance(value, Mapping):
        # A mapping with known keys, such as the settings, is checked by whatever knows them.
        inner = Hint((Any,)) if hint.properties else parse_hint(get_args(wanted)[1])
        return {key: check(one, inner, f"{quoted(key)} in {place}") for key, one in value.items()}
    elif isinstance(value, str) and (value in hint.choices or str in hint.types):
        # A lone surrogate can arrive in JSON, and could not be written back out.
        return value if value.isascii() else value.encode(errors="replace").decode()
    elif isinstance(value, bool):
        if bool in hint.types:
            return value
    elif isinstance(value, int | float) and abs(value) < 1.7e308:
        is_whole = int in hint.types and value == math.floor(value)
        if (is_whole or float in hint.types) and (not hint.between or hint.between.low <= value <= hint.between.high):
            return int(value) if is_whole else float(value)
    if isinstance(value, int | float) and abs(value) > _HUGE:
        raise BrierlyError(
            "bad-argument", f"{place} is a huge number.", f"It must be {_expected(hint)}, and far smaller."
        )
    shown = quoted(str(value).removesuffix(".0") if isinstance(value, float) else value)
    raise BrierlyError("bad-argument", f"{place} is {shown}.", f"It must be {_expected(hint)}.")


def _expected(hint: Hint) -> str:
    if hint.choices:
        return listing(list(hint.choices), "or", most=40)
    nouns = " or ".join(_NOUNS.get(wanted, "a list" if hint.item else "an object") for wanted in hint.types)
    if hint.between is None:
        return nouns
    low, high = hint.between.low, hint.between.high
    return f"{nouns}, {low:g} or more" if high > _HUGE else f"{nouns} from {low:,.12g} to {high:,.12g}"
