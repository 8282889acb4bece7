"""Typed lines that give each option a probability: `Cup final: Elm 50%, Oak 30%, Ash 20%; Elm`."""

import re

import numpy as np

from brierly.base.phrases import folded
from brierly.notation.lists import named_value
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import spelling
from brierly.reading.apply.layout.separator import first_lines
from brierly.reading.apply.lists.rows import Row
from brierly.reading.apply.lists.tokens import COMMENT, undressed
from brierly.reading.apply.lists.typed_line import LONGEST
from brierly.reading.thresholds import HALF, LONGEST_MIXED_LIST
from brierly.reading.vocabulary.header_words import roles_named
from brierly.scoring.margins import adds_up

# A quick look, so that other lists pay next to nothing: a number, a name and a number, with no cell between them.
_MAY_LIST_OPTIONS = re.compile(
    r"\d ?%?\)?(?:[,;/|] ?| )[^,;|\t\n\"]{1,80}[ :=(]\.?\d|\d ?% [^,;\n]{1,80}[,;] ?\d[\d.]* ?% \w"
)
_BETWEEN = re.compile(r"(?<!\d),|,(?!\d)|[;|\t]| / |(?<=%)/|(?<=%) and ")
_BEFORE_THE_OUTCOME = re.compile(r"(?<=[\d%)])(?:\.? ?(?:-+>|=+>|→|[—–]| - |:(?= ))|\. (?=\D)| (?=\(\D))")
_AFTER_THE_LABEL = re.compile(r"(.*(?:[?:]|\s[-–—]))\s+(\S.*)")
_AROUND_THE_OUTCOME = re.compile(
    r"^[(\[ ]*(?:(?:result|winner|outcome|actual|answer)\b[:= ]*(?:was )?)?"
    r"|(?: (?:won|wins|happened))?(?: \(.*)?[)\].! ]*$",
    re.I,
)


def option_lines(text: bytes) -> dict[int, Row]:
    """By line number. Empty unless most such lines add up, which a forecast beside two prices does not."""
    sample = first_lines(text)
    head = re.split(r"[,;\t|]", sample[0]) if sample and not re.search(r"\d", sample[0]) else []
    if len(head) > 1 and roles_named(head) & {"probability", "outcome"}:
        return {}
    if not _MAY_LIST_OPTIONS.search(
        text.decode(errors="replace") if len(text) <= LONGEST_MIXED_LIST else "\n".join(sample)
    ):
        return {}
    found = [
        _read(number, typed)
        for number, typed in enumerate(text.decode(errors="replace").split("\n"), 1)
        if len(typed) <= LONGEST and _MAY_LIST_OPTIONS.search(typed) and not COMMENT.match(typed)
    ]
    lines = [line for line in found if line]
    return (
        {row.number: row for row, _ in lines} if lines and sum(fits for _, fits in lines) >= HALF * len(lines) else {}
    )


def _read(number: int, typed: str) -> tuple[Row, bool] | None:
    """The row, and whether it adds up."""
    line = undressed(typed)
    has_marks = re.search(r"%[^;]*[,/][^;]*%|^[^%]*$", line.text)
    text = line.text if has_marks else re.sub(r"(?<=%) (?=\w[^%]*%|[^\W\d][^%;]*$)", ", ", line.text)
    parts = [part.strip() for part in _BETWEEN.split(text)]
    last = [part.strip() for part in _BEFORE_THE_OUTCOME.split(parts[-1], maxsplit=1)]
    # In "Approval below 40% - 60% - yes", the dash ends a label.
    if len(last) > 1 and named_value(last[0]) and not re.match(r"[\d.]+ ?%", last[1]):
        parts[-1:] = last
    pairs = [named_value(part.rstrip(".")) for part in parts]
    # The winner's name may itself end in a number.
    if any(pair and folded(pair[0]).endswith(folded(parts[-1])) for pair in pairs[:-1]):
        pairs[-1] = None
    start, end = _longest_run([pair is not None for pair in pairs], parts)
    options = [pair for pair in pairs[start:end] if pair]
    label = parts[:start]
    if options and (split := _AFTER_THE_LABEL.fullmatch(parts[start])) and (first := named_value(split[2])):
        label, options[0] = [*label, split[1].rstrip(":-–— ")], first
    elif start and (split := _AFTER_THE_LABEL.fullmatch(parts[start - 1])) and (first := named_value(split[2])):
        label, options = [*label[:-1], split[1].rstrip(":-–— ")], [first, *options]
    outcome = _AROUND_THE_OUTCOME.sub("", next(filter(None, parts[end:]), ""))
    is_named = folded(outcome) in (folded(name) for name, _ in options)
    total = sum(spelling(value)[1] for _, value in options)
    fits = bool(adds_up(np.array([total, total / 100])).any())
    if len(options) < 2 or (not is_named and (is_yes_or_no(outcome) or (len(options) == 2 and not fits))):
        return None
    listed = "; ".join(f"{name}: {value}" for name, value in options)
    return Row(number, line, ", ".join(label), listed, outcome), fits


def _longest_run(is_option: list[bool], parts: list[str]) -> tuple[int, int]:
    """An outcome such as "Team 2" looks like an option too, but lacks the sign that they have."""
    if sum("%" in part for part in parts) > 1:
        is_option = [flag and "%" in part for flag, part in zip(is_option, parts, strict=True)]
    runs = re.finditer("1+", "".join("01"[flag] for flag in is_option))
    return max((run.span() for run in runs), key=lambda span: span[1] - span[0], default=(0, 0))
