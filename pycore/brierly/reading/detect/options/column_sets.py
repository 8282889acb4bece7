"""Columns that share a prefix or a suffix around the names of the options, such as B365H, B365D and B365A."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

import numpy as np

from brierly.model.arrays import Floats
from brierly.notation.matches import MATCHES
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, said
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import FEW_OPTIONS, HALF, MOST
from brierly.reading.vocabulary.header_words import name_parts, sides_between
from brierly.scoring.margins import adds_up

# The spellings of each option.
Vocabulary = Sequence[Sequence[str]]
Affix = tuple[str, str]
_MOST_AFFIXES = 8
_OF_GOALS = {"goals", "score", "scored", "ft", "final", "full", "time", "team"}
_OF_A_SIDE = {"home", "away", "visitor", "1", "2"}
_SHORT_FOR_GOALS = (("fthg", "ftag"), ("hg", "ag"))
_WORD_EDGE = re.compile(r"(?<=[\W_])|(?=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)|^|$")


def vocabularies(table: Table, numeric: Sequence[Candidate], labels: Sequence[Candidate]) -> Iterator[Vocabulary]:
    """What the options may be called: as in a match, as columns that add up are, or as some column's values are."""
    yield from MATCHES
    shares = [one for one in numeric if not (is_flags(one) and any(said(text) for text in one.content.counts))]
    yield from ([[name] for name in _middles([one.name for one in run])] for run in _runs_that_add_up(table, shares))
    for column in labels:
        values = [[value.removesuffix(".0")] for value in column.content.counts]
        # Numbered forecasters have digits all over their names, and 0 and 1 alone are a no and a yes.
        sets = {} if len(values) < 2 or is_flags(column) else sets_around(values, numeric)
        for affix, found in islice(sets.items(), _MOST_AFFIXES):
            # An option that never happened is not among the values.
            others = [one for one in numeric if any(affix) and _middle(one.name, affix)]
            for columns in (others, sorted(found, key=lambda one: one.index)):
                yield [[_middle(one.name, affix)] for one in columns]


def sets_around(options: Vocabulary, numeric: Sequence[Candidate]) -> dict[Affix, list[Candidate]]:
    """The columns, in the order of the options, for each prefix and suffix that has them all."""
    by_name = {column.name.lower(): column for column in numeric}
    sets: dict[Affix, list[Candidate]] = {}
    for name, column in by_name.items():
        for word in map(str.lower, options[0]):
            for match in re.finditer(re.escape(word), name):
                before, after = name[: match.start()], name[match.end() :]
                found = []
                for spellings in options:
                    held = (by_name.get(before + spelling.lower() + after) for spelling in spellings)
                    if (one := next(filter(None, held), None)) is None:
                        break
                    found.append(one)
                if len(set(found)) == len(options) and found not in sets.values():
                    sets[column.name[: match.start()], column.name[match.end() :]] = found
    return sets


def is_flags(column: Candidate) -> bool:
    return all(said(text) <= Said.YES for text in column.content.counts)


def goal_columns(columns: Sequence[Candidate]) -> list[Candidate]:
    """The two that hold a match's final score, in the order of the sides; or none."""
    counts = [one for one in columns if one.content.share(lambda text: text.removesuffix(".0").isdigit()) > HALF]
    by_name = {one.name.lower(): one for one in counts}
    for pair in _SHORT_FOR_GOALS:
        if by_name.keys() >= set(pair):
            return [by_name[name] for name in pair]
    headed = [one for one in counts if _are_goals(one.name)]
    are_sides = len(headed) == 2 and sides_between(headed[0].name, headed[1].name) < 0
    return sorted(headed, key=lambda one: -sides_between(one.name, "home 1")) if are_sides else []


def _are_goals(name: str) -> bool:
    """`home_goals` and `score1` are, but not `proj_score1` or `home_xg`."""
    parts = set(name_parts(name))
    return bool(parts & {"goals", "score"}) and parts <= _OF_GOALS | _OF_A_SIDE


def option_names(columns: Sequence[Candidate], affix: Affix) -> list[str]:
    return [_middle(column.name, affix) for column in columns]


def set_name(affix: Affix) -> str:
    return " ".join(filter(None, (part.strip(" _.-:()[]") for part in affix)))


def _middle(name: str, affix: Affix) -> str:
    before, after = affix
    is_around = name.lower().startswith(before.lower()) and name.lower().endswith(after.lower())
    return name[len(before) : len(name) - len(after)] if is_around else ""


def _middles(names: list[str]) -> list[str]:
    """Without the whole words that all share at the start and at the end."""
    start, end = _shared_start(names), _shared_start([name[::-1] for name in names])
    edges = [{edge.start() for edge in _WORD_EDGE.finditer(name)} for name in names]
    start = max(at for at in range(start + 1) if all(at in own for own in edges))
    end = max(at for at in range(end + 1) if all(len(n) - at in own for n, own in zip(names, edges, strict=True)))
    middles = [name[start : len(name) - end] for name in names]
    return middles if all(middles) else names


def _shared_start(names: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False)))


def _runs_that_add_up(table: Table, numeric: Sequence[Candidate]) -> Iterator[Sequence[Candidate]]:
    """Neighbours whose total is 1 or 100 on most rows. Their means show where to look."""
    if len(numeric) < 3:
        return
    numbers = np.nan_to_num(np.column_stack([_numbers(table, column) for column in numeric]), posinf=0, neginf=0)
    so_far = np.column_stack([np.zeros(len(numbers)), numbers.clip(-1e6, 1e6).cumsum(axis=1)])
    means, start = so_far.mean(axis=0), 0
    while start < len(numeric):
        ends = [
            end
            for whole in (1, 100)
            for end in np.flatnonzero(np.abs((means - means[start]) / whole - 1) < HALF).tolist()[::-1][:FEW_OPTIONS]
            if end > start + 2 and _mostly_add_up((so_far[:, end] - so_far[:, start]) / whole)
        ]
        if ends:
            yield numeric[start : ends[0]]
        start = ends[0] if ends else start + 1


def _mostly_add_up(sums: Floats) -> bool:
    return bool(adds_up(sums).sum() >= max(1, MOST * np.count_nonzero(sums)))


def _numbers(table: Table, column: Candidate) -> Floats:
    cells = table.sample.column(column.index)
    return spell_column(cells)[1].take(cells.codes)
