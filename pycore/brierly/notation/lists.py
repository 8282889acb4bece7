"""A cell that holds a list: `[0.5, 0.3, 0.2]`, `Elm; Oak; Ash` or `Elm 50%, Oak 30%, Ash 20%`."""

import re

from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import is_number

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ITEM = re.compile(rf"\s*+(?:{_QUOTED})?+[^,]*+")
_MARKS = (";", "|", ", ", " / ", "/", ",")
_NUMBER = r"[-+$]?(?:\d++(?:[.,/]\d++)?|\.\d++)(?:e-?\d{1,3})? ?[%¢]?"
_NAME_FIRST = re.compile(rf"(?P<name>.*?\S)(?: ?[:=@] ?| [-–—] | ?\(| )(?P<value>{_NUMBER})\)?")
_VALUE_FIRST = re.compile(rf"(?P<value>{_NUMBER})(?: for | on | ?[:=] ?| )(?P<name>\S.*)")
_NUMPY = re.compile(r"np\.float\d\d\((.*)\)")
_MAY_BE_MARKS = re.compile(r"\[|(?:[01](?:\.0)?|true|false); ")
_LONGEST_ITEM = 400


def items_of(text: str) -> list[str]:
    if text[:1] + text[-1:] not in ("[]", "()", "{}"):
        # One slash makes odds, and one comma a decimal.
        mark = next((mark for mark in _MARKS if text.count(mark) > (mark in ("/", ","))), ";")
        return [item.strip() for item in text.split(mark)]
    items = [item.strip() for item in _ITEM.findall(text[1:-1]) if item.strip()]
    if len(items) == 1:  # NumPy prints its arrays with no commas.
        items = re.findall(rf"{_QUOTED}|\S+", items[0])
    return [_unquoted(_NUMPY.sub(r"\1", item)) for item in items]


def marks_of(text: str) -> list[bool]:
    """Of a list that marks one option, as `[0, 1, 0]` does. Any other text has none."""
    marks = [said(item.rstrip(".")) for item in items_of(text)] if _MAY_BE_MARKS.match(text) else []
    is_one_marked = len(marks) > 1 and marks.count(Said.YES) == 1 and max(marks) == Said.YES
    return [mark == Said.YES for mark in marks] if is_one_marked else []


def named_values(text: str) -> list[tuple[str, str]]:
    """Each probability after its option, which is empty where the list names none."""
    if not text or is_number(text):
        return [("", text)] if text else []
    return [named_value(item) or ("", "" if item == "…" else item) for item in items_of(text)]


def named_value(item: str) -> tuple[str, str] | None:
    if len(item) > _LONGEST_ITEM or is_number(item):
        return None
    name_first, value_first = _NAME_FIRST.fullmatch(item), _VALUE_FIRST.fullmatch(item)
    # In "30% under 2", the sign tells the probability from the name.
    if value_first and (not name_first or ("%" in value_first["value"] and "%" not in name_first["value"])):
        return _unquoted(value_first["name"]), value_first["value"].strip()
    return (_unquoted(name_first["name"].rstrip(":= ")), name_first["value"].strip()) if name_first else None


def _unquoted(item: str) -> str:
    return re.sub(r"""\\(['"\\])""", r"\1", item[1:-1]) if re.fullmatch(_QUOTED, item) else item
