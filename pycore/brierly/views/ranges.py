"""The tables and the picture of ranges."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from brierly.analysis.ranges.report import RangeAnalysis
from brierly.base.numerals import amount, percent, probability
from brierly.kinds.ranges.kind import amount_in_words
from brierly.model.arrays import Ints
from brierly.model.record import Rows
from brierly.model.shapes import Coverage
from brierly.views.canvas import WIDTH, Canvas, shortened
from brierly.views.tables import TextTable, left_out, tally
from brierly.views.view import View

FIRST_IN_THE_PICTURE, _MOST_IN_THE_PICTURE = 12, 200
_MOST_WITHOUT_A_SCORE = 100
_VERDICTS = {"narrow": "probably too narrow", "wide": "probably too wide", "unclear": "no clear fault"}
# Each range is drawn from 0 to 1, with as much room again on either side.
_VIEW = (-1.0, 2.0)
_ROW_HEIGHT, _BAND_HEIGHT = 38, 8
_LONGEST_LABEL = 44


def coverage(analysis: RangeAnalysis) -> TextTable:
    header = ["Range", "Held", "Share", "Below", "Above", "Verdict"]
    return TextTable("Coverage", header, list(map(_cells, analysis.coverage.coverage)), (0, 5))


def coverage_by_forecaster(analysis: RangeAnalysis) -> TextTable:
    """Return each forecaster's coverage, for where no leaderboard has it."""
    rows = [
        [name, *_cells(one)]
        for name, own in sorted(analysis.rows_by_name.items())[:_MOST_WITHOUT_A_SCORE]
        for one in analysis.coverage_of(own).coverage
    ]
    return TextTable("Coverage by forecaster", ["Forecaster", *coverage(analysis).header], rows, (0, 1, 6))


def _cells(one: Coverage) -> list[str]:
    counts = [f"{one['hits']:,} of {one['n']:,}", percent(one["observed"], 0), f"{one['below']:,}", f"{one['above']:,}"]
    return [probability(one["level"]), *counts, _VERDICTS[one["verdict"]]]


def blocks(analysis: RangeAnalysis) -> Iterator[str | TextTable]:
    """Yield what text, Markdown and a post say of ranges, after the headline and any leaderboard."""
    yield coverage(analysis) if analysis.coverage.coverage else ""
    yield coverage_by_forecaster(analysis) if analysis.is_pool and not analysis.has_scores else ""
    yield str(analysis.against_markets or "")
    yield f"{'. '.join(filter(None, [tally(analysis.unscaled), left_out(analysis)]))}. {analysis.on_the_score}".strip()


@dataclass(frozen=True)
class Picture:
    """The first ranges of the input, drawn and as a table. The analysis has `total` of them."""

    canvas: Canvas
    table: TextTable
    total: int


def picture(analysis: RangeAnalysis, view: View) -> Picture:
    """Return each range on a scale of its own, with its outcome marked, so that the questions may differ in unit."""
    resolved = analysis.resolved
    is_whole = view.all_in_range or view.is_saved or len(resolved) <= 2 * FIRST_IN_THE_PICTURE
    rows = resolved.take(_in_input_order(resolved)[: _MOST_IN_THE_PICTURE if is_whole else FIRST_IN_THE_PICTURE])
    description = (
        "Each range as a bar on a scale of its own, with a dot for an outcome inside it and a cross for a miss."
    )
    height = 26 + _ROW_HEIGHT * len(rows)
    canvas = Canvas("ranges", description, _VIEW, (0, 1), height, left=14, right=14, top=26, bottom=0)
    canvas.legend(("band", "Range"), ("dot", "Outcome inside"), ("miss", "Outside"))
    stated = analysis.every_level.statements(rows)
    for row in range(len(rows)):
        _draw(canvas, stated, row, _label(rows, row, analysis.is_pool))
    return Picture(canvas, listing(analysis, rows), len(resolved))


def _in_input_order(rows: Rows) -> Ints:
    return np.lexsort((rows.line, np.zeros(len(rows), np.intp) if rows.file is None else rows.file.codes))


def _label(rows: Rows, row: int, names_the_forecaster: bool) -> str:
    title = (rows.title.at(row) if rows.title else "") or f"Line {rows.line[row]}"
    return f"{rows.forecaster.at(row)}: {title}" if rows.forecaster and names_the_forecaster else title


def _draw(canvas: Canvas, stated: Rows, row: int, label: str) -> None:
    assert stated.bounds is not None
    (low, high), outcome = stated.bounds[row].tolist(), float(stated.outcome[row])
    top = canvas.top + _ROW_HEIGHT * row
    middle, has_held = top + 25, low <= outcome <= high
    shown = [_short(value, stated.holds_a_date(row)) for value in (low, high, outcome)]
    canvas.add("path", "grid", d=f"M0 {top}H{WIDTH}")
    canvas.label(shortened(label, _LONGEST_LABEL - len(shown[2]) // 2), 0, top + 14, "start", "row-label")
    canvas.label(f"was {shown[2]}", WIDTH, top + 14, "end", "row-label")
    start, end = canvas.across(0), canvas.across(1)
    tooltip = f"{probability(float(stated.probability[row]))} range: {shown[0]} to {shown[1]}"
    canvas.add("rect", "band", tooltip=tooltip, x=start, y=middle - 4, width=end - start, height=_BAND_HEIGHT, rx=2)
    if high > low:
        place = min(max((outcome - low) / (high - low), _VIEW[0]), _VIEW[1])
    else:
        place = 0.5 if has_held else _VIEW[outcome > high]
    at = canvas.across(place)
    # The number at an end moves onto the bar where a miss would cover it.
    room = [7 * len(text) + 14 for text in shown[:2]]
    if 0 < start - at < room[0]:
        canvas.label(shown[0], start + 3, middle + 4, "start", "row-label")
    else:
        canvas.label(shown[0], start - 6, middle + 4, "end")
    if 0 < at - end < room[1]:
        canvas.label(shown[1], end - 3, middle + 4, "end", "row-label")
    else:
        canvas.label(shown[1], end + 6, middle + 4, "start")
    if has_held:
        canvas.add("circle", "dot", cx=at, cy=middle, r=4)
    else:
        canvas.cross(at, middle)


def _short(value: float, is_date: bool) -> str:
    """Return an amount with few enough digits for a label."""
    if is_date or np.isinf(value):
        return amount_in_words(value, is_date)
    for size, letter in ((1e12, "T"), (1e9, "bn"), (1e6, "M")):
        if size <= abs(value) < 1e15:
            return amount(float(f"{value / size:.4g}")) + letter
    return amount(float(f"{value:.6g}"))


def listing(analysis: RangeAnalysis, rows: Rows | None = None) -> TextTable:
    """Return these resolved forecasts, or all of them in the order of the input, each with whether it held."""
    rows = analysis.resolved.take(_in_input_order(analysis.resolved)) if rows is None else rows
    kind = analysis.every_level
    bounds = kind.statements(rows).bounds
    assert bounds is not None
    has_held = (bounds[:, 0] <= rows.outcome) & (rows.outcome <= bounds[:, 1])
    cells = [
        [
            _label(rows, row, analysis.is_pool),
            kind.forecast_in_words(rows, row),
            kind.outcome_in_words(rows, row),
            "yes" if has_held[row] else "no",
        ]
        for row in range(len(rows))
    ]
    return TextTable("The ranges", ["Question", "Range", "Outcome", "Held"], cells, (0, 3))
