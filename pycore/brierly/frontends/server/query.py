"""An operation's arguments from the query of an address."""

import re
from collections.abc import Sequence
from typing import Any, is_typeddict
from urllib.parse import unquote_plus

from brierly.base.arguments import Argument, parse_hint
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.notation.values import from_text, from_texts
from brierly.operations.table import Operation


def fits_a_query(argument: Argument) -> bool:
    """Scalars do, and lists of them by repeating the name. The keys of `settings` stand beside the other arguments."""
    return not is_typeddict((argument.hint.item or argument.hint).types[0])


def takes_get(operation: Operation) -> bool:
    return all(fits_a_query(argument) for argument in operation.arguments if argument.required)


def query_pairs(query: bytes, keeping_signs: Sequence[str] = ()) -> list[tuple[str, str]]:
    """In a query + means a space, but in `value=+150` and `1e+3` it can only mean itself."""
    pairs = []
    for part in filter(None, query.decode(errors="replace").split("&")):
        name, _, value = part.partition("=")
        name = unquote_plus(name)
        pairs.append(
            (name, unquote_plus(re.sub(r"^\+|(?<=\d[eE])\+", "%2B", value) if name in keeping_signs else value))
        )
    return pairs


def query_arguments(operation: Operation, query: bytes) -> dict[str, Any]:
    hints = {argument.name: argument.hint for argument in operation.arguments}
    holder = {key: name for name, hint in hints.items() if hint.properties for key in hint.properties.schemas}
    numeric = [name for name, hint in hints.items() if float in (hint.item or hint).types]
    given: dict[str, Any] = {}
    for name, text in query_pairs(query, numeric):
        hint = hints.get(name, parse_hint(str))
        if name in holder and name not in hints:
            target = given.setdefault(holder[name], {})
        elif hint.properties:
            raise BrierlyError("bad-argument", f"{name} cannot be given whole in an address.", "Give each by its name.")
        else:
            target = given
        if hint.item:
            target.setdefault(name, []).append(text)
        elif name in target:
            raise BrierlyError("bad-argument", f"{quoted(name)} is given twice.", "Give it once.")
        else:
            target[name] = from_text(text, hint)
    return {
        name: from_texts(value, item) if name in hints and (item := hints[name].item) else value
        for name, value in given.items()
    }
