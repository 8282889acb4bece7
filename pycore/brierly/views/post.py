"""The result as a yearly prediction post has it: the score, calibration by confidence, and the list."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from brierly.analysis.ranges.report import RangeAnalysis
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.base.numerals import score
from brierly.base.phrases import counted
from brierly.views import ranges, standings, tables
from brierly.views.plain import first_doubt
from brierly.views.preview import as_understood
from brierly.views.question_table import FORECASTERS_IN_SIGHT, MOST_IN_A_POST, QuestionTable
from brierly.views.tables import TextTable
from brierly.views.view import View

_LONGEST_LIST = 300


def blocks(results: Results, view: View) -> list[str | TextTable]:
    doubts = first_doubt(results.doubts)
    limits = [results.read_back] if results.filters else []
    reports = (
        block
        for analysis in results.analyses
        for block in (
            _of_ranges(results.ranges, view)
            if results.ranges and analysis is results.ranges
            else _of_one_kind(analysis, view)
        )
    )
    return [*doubts, *limits, *reports, *_open_and_void(results)]


def _open_and_void(results: Results) -> Iterator[TextTable]:
    """A post accounts for the whole list."""
    if results.filters or not results.record.forecasts.title or len(results.record.forecasts) > _LONGEST_LIST:
        return
    understood = as_understood(results.record, _LONGEST_LIST)
    names = [name for name in understood.table.header if name in ("Question", "Forecaster", "Forecast", "Outcome")]
    places = list(map(understood.table.header.index, names))
    each = zip(understood.table.rows, understood.statuses, strict=True)
    if rows := [[row[at] for at in places] for row, status in each if status in ("unresolved", "void")]:
        yield TextTable("Not scored", names, rows, tuple(at for at, name in enumerate(names) if name != "Forecast"))


def _of_one_kind(analysis: Analysis, view: View) -> Iterator[str | TextTable]:
    sample, words = analysis.scores.sample, analysis.kind.words
    left_out = f" {tables.left_out(analysis)}." if tables.left_out(analysis) else ""
    scored = f"{score(sample.mean_loss)} on {counted(len(sample), 'forecast')} ({words.short_scale}).{left_out}"
    if analysis.is_pool:
        yield analysis.summary.sentence
        yield from standings.blocks(analysis, view)
        yield f"The average {words.score} is {scored}"
    else:
        yield f"{tables.capitalized(words.score)} {scored}"
        yield analysis.summary.sentence
    # Without a market, a table that would leave somebody out gives way to the list of every forecast.
    is_by_question = analysis.has_sources_to_compare and analysis.scored.title is not None
    is_by_question &= bool(analysis.scores.markets) or len(analysis.leaderboard.names) <= FORECASTERS_IN_SIGHT
    if is_by_question:
        yield from filter(None, QuestionTable(analysis, replace(view, find="")).blocks(MOST_IN_A_POST))
    if analysis.folded:
        yield tables.folded(analysis.folded)
    elif analysis.scores.probabilities:
        yield tables.calibration(analysis.scores.probabilities)
    if analysis.folded and (analysis.scored.probability < 0.5).any():
        yield tables.ON_FOLDING
    if not is_by_question and len(analysis.scored) <= _LONGEST_LIST and analysis.scored.title:
        yield _the_forecasts(analysis)


def _of_ranges(analysis: RangeAnalysis, view: View) -> Iterator[str | TextTable]:
    yield str(analysis.summary)
    if analysis.has_scores and len(analysis.leaderboard.names) > 1:
        yield from standings.blocks(analysis, view)
    yield from filter(None, ranges.blocks(analysis))
    if len(analysis.resolved) <= _LONGEST_LIST:
        yield ranges.listing(analysis)


def _the_forecasts(analysis: Analysis) -> TextTable:
    kind, listed = analysis.kind, analysis.listed
    rows = [
        [
            listed.title.at(row) if listed.title else "",
            listed.forecaster.at(row) if listed.forecaster and analysis.is_pool else "",
            kind.number_in_words(float(listed.probability[row])),
            kind.outcome_in_words(analysis.scored, row),
        ]
        for row in np.argsort(listed.line, kind="stable").tolist()
    ]
    header = ["Question", "Forecaster", kind.words.listed_as, "Outcome"]
    return TextTable("The forecasts", header, rows, (0, 1, 3)).without_empty_columns()
