"""Typed lines that give each option a probability: `Cup final: Elm 50%, Oak 30%, Ash 20%; Elm`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import folded
from brierly.notation.lists import named_value
from brierly.notation.outcome_words import Said, family, is_yes_or_no, said
from brierly.notation.spellings import spelling
from brierly.reading.apply.lists.lines import COMMENT, MAX_LINE_LENGTH, Line, bare_line
from brierly.reading.apply.lists.rows import Row, Value
from brierly.reading.apply.lists.tokens import Token, tokens_of
from brierly.reading.vocabulary.header_words import MARKET_NAMES
from brierly.reading.vocabulary.list_words import BEFORE_A_PRICE, BEFORE_AN_OUTCOME
from brierly.scoring.margins import adds_up

# A quick look, so that other lists pay next to nothing: a number, a name and a number, with no cell between them.
MAY_LIST_OPTIONS = re.compile(
    r"\d ?%?\)?(?:[,;/|] ?| )[^,;|\t\n\"]{1,80}[ :=(]\.?\d|\d ?% [^,;\n]{1,80}[,;] ?\d[\d.]* ?% \w"
)
_HAS_MARKS_BETWEEN_OPTIONS = re.compile(r"%[^;]*[,/][^;]*%|^[^%]*$")
_SPACE_AFTER_AN_OPTION = re.compile(r"(?<=%) (?=\w[^%]*%|[^\W\d][^%;]*$)")
_BETWEEN_PARTS = re.compile(r"(?<!\d),|,(?!\d)|[;|\t]| / |(?<=%)/|(?<=%) and ")
_BEFORE_THE_OUTCOME = re.compile(r"(?<=[\d%)])(?:\.? ?(?:-+>|=+>|→|[—–]| - |:(?= ))|\. (?=\D)| (?=\(\D))")
_AFTER_THE_LABEL = re.compile(r"(.*(?:[?:]|\s[-–—]))\s+(\S.*)")
_AROUND_THE_OUTCOME = re.compile(
    r"^[(\[ ]*(?:(?:result|winner|outcome|actual|answer)\b[:= ]*(?:was )?)?"
    r"|(?: (?:won|wins|happened))?(?: \(.*)?[)\].! ]*$",
    re.I,
)
# A name and its probability.
Option = tuple[str, str]


@dataclass(frozen=True)
class OptionLine:
    row: Row
    adds_up: bool


def read_option_lines(texts: Sequence[str]) -> list[OptionLine]:
    """Return those of the lines that list options. A row's probability is `Elm: 50%; Oak: 30%; Ash: 20%`."""
    found = (
        _read(number, bare_line(typed))
        for number, typed in enumerate(texts, 1)
        if len(typed) <= MAX_LINE_LENGTH and MAY_LIST_OPTIONS.search(typed) and not COMMENT.match(typed)
    )
    return [line for line in found if line]


def _read(number: int, line: Line) -> OptionLine | None:
    parts = _parts(line.text)
    pairs = [named_value(part.rstrip(".")) for part in parts]
    # The winner's name may itself end in a number.
    if any(pair and folded(pair[0]).endswith(folded(parts[-1])) for pair in pairs[:-1]):
        pairs[-1] = None
    start, end = _longest_run([pair is not None for pair in pairs], parts)
    label, options = _label_and_options(parts, start, [pair for pair in pairs[start:end] if pair])
    if len(options) < 2:
        return None
    outcome = _AROUND_THE_OUTCOME.sub("", next(filter(None, parts[end:]), ""))
    total = sum(spelling(value)[1] for _, value in options)
    is_whole = bool(adds_up(np.array([total, total / 100])).any())
    if folded(outcome) not in (folded(name) for name, _ in options):
        is_an_odd_pair = len(options) == 2 and not is_whole
        if is_yes_or_no(outcome) or is_an_odd_pair or _is_a_forecast_and_prices(options):
            return None
    listed = "; ".join(f"{name}: {value}" for name, value in options)
    at = line.text.rfind(outcome)
    span = line.span(at, at + len(outcome)) if at >= 0 else None
    return OptionLine(Row(number, line, ", ".join(label), Value(listed), Value(outcome, span)), is_whole)


def _parts(text: str) -> list[str]:
    """Return the line cut after each option, and before the outcome."""
    if not _HAS_MARKS_BETWEEN_OPTIONS.search(text):
        text = _SPACE_AFTER_AN_OPTION.sub(", ", text)
    parts = [part.strip() for part in _BETWEEN_PARTS.split(text)]
    last = [part.strip() for part in _BEFORE_THE_OUTCOME.split(parts[-1], maxsplit=1)]
    # In "Approval below 40% - 60% - yes", the dash ends a label.
    if len(last) > 1 and named_value(last[0]) and not re.match(r"[\d.]+ ?%", last[1]):
        parts[-1:] = last
    return parts


def _longest_run(is_option: list[bool], parts: list[str]) -> tuple[int, int]:
    """Return the start and the end of the longest run of parts that are options."""
    # An outcome such as "Team 2" looks like an option too, but lacks the sign that they have.
    if sum("%" in part for part in parts) > 1:
        is_option = [flag and "%" in part for flag, part in zip(is_option, parts, strict=True)]
    runs = re.finditer("1+", "".join("01"[flag] for flag in is_option))
    return max((run.span() for run in runs), key=lambda span: span[1] - span[0], default=(0, 0))


def _label_and_options(parts: list[str], start: int, options: list[Option]) -> tuple[list[str], list[Option]]:
    """Return the parts of the label and the options, where "Cup final: Elm 50%" holds some of each."""
    if options and (found := _end_of_label(parts[start])):
        return [*parts[:start], found[0]], [found[1], *options[1:]]
    if start and (found := _end_of_label(parts[start - 1])):
        return [*parts[: start - 1], found[0]], [found[1], *options]
    return parts[:start], options


def _end_of_label(part: str) -> tuple[str, Option] | None:
    split = _AFTER_THE_LABEL.fullmatch(part)
    option = named_value(split[2]) if split else None
    return (split[1].rstrip(":-–— "), option) if split and option else None


def _is_a_forecast_and_prices(options: list[Option]) -> bool:
    """Return whether the later names are only an outcome and markets, as in "Snow 52% yes 48%".

    Such numbers add up by chance. "Yes 52%, No 48%" and "Elm 50%, draw 30%, Oak 20%" do list options.
    """
    first, second, *later = (tokens_of(name) for name, _ in options)
    if len(first) == 1 and first[0].is_outcome:
        return False
    if first and second and _are_opposites(first[-1].text, second[0].text):  # As in "Spain win 60%, lose 40%".
        return False
    if not all(_names_a_market(name) for name in later):
        return False
    words = [token for token in second if token.word not in BEFORE_AN_OUTCOME]
    if words and words[0].is_outcome and words[0].word != "none":
        words = words[1:]
    return not words or _names_a_market(words)


def _are_opposites(one: str, other: str) -> bool:
    return {said(one), said(other)} == {Said.YES, Said.NO} and family(one) == family(other)


def _names_a_market(words: list[Token]) -> bool:
    rest = [token.word for token in words if token.word not in BEFORE_A_PRICE]
    return bool(rest) and MARKET_NAMES.issuperset(rest)
