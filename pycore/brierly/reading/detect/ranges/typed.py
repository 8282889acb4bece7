"""Whether the lines of a text are a typed list of ranges."""

import re
from collections.abc import Sequence

from brierly.notation.amounts import parse_amount
from brierly.notation.levels import level_in_cell
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.reading.apply.lists.lines import bare_line
from brierly.reading.apply.lists.ranges import RangeLine, is_a_heading, read_range_line
from brierly.reading.recipe.layout import Layout

_MAX_LEVELS_WITH_NO_OUTCOME = 3
_A_PROBABILITY = re.compile(r"\d ?%|(?<![\d.])0?\.\d")


def range_list_layout(lines: Sequence[str]) -> Layout | None:
    """Return the layout if most lines hold a range, unless they give the probability of an event within one."""
    readings = {commas: [read_range_line(line, commas) for line in lines] for commas in (False, True)}
    counts = {commas: _counts(list(filter(None, found))) for commas, found in readings.items()}
    commas_separate = counts[True] > counts[False]
    pairs = list(zip(lines, readings[commas_separate], strict=True))
    forecasts = sum(found is not None or not is_a_heading(line) for line, found in pairs)
    if 2 * counts[commas_separate][0] <= forecasts or _are_of_events([(line, one) for line, one in pairs if one]):
        return None
    return Layout(format="range list", commas_separate=commas_separate)


def _counts(found: Sequence[RangeLine]) -> tuple[int, int]:
    """Return how many of the lines read as a range, and how many of those have an outcome."""
    plain = [line for line in found if line.is_whole and _could_be_meant(line)]
    return len(plain), sum("outcome" in line.cells for line in plain)


def _could_be_meant(line: RangeLine) -> bool:
    """Ends in the wrong order, or after a probability, are more likely a score, and a further percent is a price."""
    cells, outcome = line.cells, line.cells.get("outcome", "")
    if (is_yes_or_no(outcome) and not outcome[0].isdigit()) or ("%" in outcome and "%" not in cells["high"]):
        return False
    if "level" not in cells and _A_PROBABILITY.search(cells["question"]):
        return False
    is_in_order = parse_amount(cells["low"]).value <= parse_amount(cells["high"]).value
    return is_in_order or {"level", "outcome"} <= cells.keys()


def _are_of_events(lines: Sequence[tuple[str, RangeLine]]) -> bool:
    """Return whether the outcomes are all 1 and 0, or with none, whether levels or emphasis vary as in yes/no lists."""
    outcomes = {said(one.cells.get("outcome", "")) for _, one in lines}
    if Said.UNREADABLE in outcomes:
        return False
    levels = {level_in_cell(one.cells["level"]) for _, one in lines if "level" in one.cells}
    has_emphasis = any(bare_line(line).styles for line, _ in lines)
    is_varied = len(levels) > _MAX_LEVELS_WITH_NO_OUTCOME or min(levels, default=1) < 0.5
    return bool(outcomes & {Said.YES, Said.NO}) or has_emphasis or is_varied
