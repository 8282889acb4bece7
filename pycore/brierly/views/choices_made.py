"""The options that are in force, in the user's words, so that each can be undone by itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from brierly.base.phrases import listing, quoted
from brierly.model.roles import NO_COLUMN, USER_ROLES

SCALES = {
    "fraction": "Fractions",
    "percent": "Percents",
    "out-of-10": "Marks out of 10",
    "decimal": "Decimal odds",
    "american": "American odds",
    "log-odds": "Log-odds",
    "log-probability": "Logarithms of probabilities",
}
_CONFINED = re.compile(r"(.*?):([a-z_]+)=(.*)", re.S)
# The filters have their own controls above the result, and the pairs of names theirs under the files.
_SHOWN_ELSEWHERE = ("only", "tag", "since", "as_of", "repeats", "shared_only", "versus", "bins", "match")
# `{}` is the value, and `{left}` and `{right}` are its two sides around an equals sign.
_WORDS = {
    "yes": "“{}” means yes",
    "others_no": "Anything else is a no",
    "means": "“{left}” stands for “{right}”",
    "own_outcome": "“{left}” has its outcomes in “{right}”",
    "emphasis": "A {left} line means “{right}”",
    "flip": "The probabilities are for the other side",
    "flip_market": "“{}” is for the other side",
    "leave_out": "“{}” is left out",
    "skip_zero_prices": "A price of 0 means no trade",
    "count_once": "Repeated rows, and the two sides of a match, count once",
    "only_due": "Only the questions that are due by “{}”",
    "where": "Only rows where “{left}” is “{right}”",
    "skip_line": "Line {} is left out",
    "header_row": "The header is on line {}",
    "kind": "“{left}” holds {right}",
    "join_on": "The forecasts’ “{left}” must agree with “{right}”",
    "days_apart": "Dates may be {} days apart",
    "resolved_on": "The questions resolved on {}",
    "row_order": "The answers are matched by the order of the rows",
    "sheet": "“{}” is the sheet to read",
    "separator": "A {} separates the cells",
    "ordered": "The options stand in order",
    "range_level": "The ranges are {} sure",
    "mixed_units": "The questions have different units",
    "margin": "Odds are scaled to 100% by Shin’s method",
}
_WORDS_FOR_A_VALUE = {
    ("header_row", "0"): "There is no header",
    ("date_order", "dmy"): "Dates have the day first",
    ("date_order", "mdy"): "Dates have the month first",
    ("right_means", "happened"): "“Right” means that it happened",
    ("right_means", "call"): "“Right” means that the call was right",
    **{("scale", key): f"Bare numbers are read as: {name}" for key, name in SCALES.items()},
    **{("market_scale", key): f"A market’s numbers are read as: {name}" for key, name in SCALES.items()},
}


@dataclass(frozen=True)
class ChoiceMade:
    """To undo it, these `values` are taken out of the option."""

    words: str
    option: str
    values: list[Any]


def choices_made(options: Mapping[str, Any]) -> list[ChoiceMade]:
    made = []
    for option, given in options.items():
        values = given if isinstance(given, list) else [given]
        if option == "accept":
            made.append(ChoiceMade("The reading was kept where Brierly asked", option, values))
        elif option == "in_file":
            made += _for_some_files(values)
        elif option not in _SHOWN_ELSEWHERE:
            made += [ChoiceMade(_in_words(option, str(value)), option, [value]) for value in values]
    return made


def _for_some_files(in_file: list[str]) -> list[ChoiceMade]:
    """One choice that was made for many files is said once."""
    files: dict[str, list[re.Match[str]]] = {}
    for parts in filter(None, map(_CONFINED.fullmatch, in_file)):
        files.setdefault(_in_words(parts[2], parts[3]), []).append(parts)
    return [
        ChoiceMade(
            f"{words}, in {listing([quoted(one[1]) for one in each], most=2)}", "in_file", [one[0] for one in each]
        )
        for words, each in files.items()
    ]


def _in_words(option: str, value: str) -> str:
    if option in USER_ROLES:
        return f"{USER_ROLES[option].label}: {'no column' if value == NO_COLUMN else quoted(value)}"
    left, _, right = value.partition("=")
    if (option, right) == ("kind", "unused"):
        return f"{quoted(left)} is not used"
    words = _WORDS.get(option, f"{option.replace('_', ' ').capitalize()}: {{}}")
    return _WORDS_FOR_A_VALUE.get((option, value)) or words.format(value, left=left, right=right)
