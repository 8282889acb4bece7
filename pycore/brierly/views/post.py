"""The result as a yearly prediction post has it: the score, calibration by confidence, and the list."""

from collections.abc import Iterator

import numpy as np

from brierly.analysis.leaderboard import Order
from brierly.analysis.listings import listed
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.base.numerals import probability, score
from brierly.base.phrases import counted
from brierly.views import tables
from brierly.views.preview import as_understood
from brierly.views.tables import TextTable
from brierly.views.view import View

_LONGEST_LIST = 300
_MOST_PLACES = 25


def blocks(results: Results, view: View) -> list[str | TextTable]:
    doubts = [f"Still in doubt: {one.text}" for one in results.doubts]
    limits = [results.read_back] if results.filters else []
    kinds = (block for kind in results.kinds for block in _of_one_kind(kind, view.order))
    return [*doubts, *limits, *kinds, *_open_and_void(results)]


def _open_and_void(results: Results) -> Iterator[TextTable]:
    """A post accounts for the whole list."""
    if results.filters or not results.record.forecasts.title or results.record.forecasts.count() > _LONGEST_LIST:
        return
    understood = as_understood(results.record, _LONGEST_LIST)
    names = [name for name in understood.table.header if name in ("Question", "Forecaster", "Forecast", "Outcome")]
    places = list(map(understood.table.header.index, names))
    each = zip(understood.table.rows, understood.kinds, strict=True)
    if rows := [[row[at] for at in places] for row, kind in each if kind in ("unresolved", "void")]:
        yield TextTable("Not scored", names, rows, tuple(at for at, name in enumerate(names) if name != "Forecast"))


def _of_one_kind(kind: Analysis, order: Order | None) -> Iterator[str | TextTable]:
    sample, guess = kind.scores.sample, "" if kind.is_choice else ", and 0.25 is a coin flip"
    left_out = f" {tables.left_out(kind)}." if tables.left_out(kind) else ""
    scored = f"{score(sample.brier)} on {counted(len(sample), 'forecast')} (0 is perfect{guess}).{left_out}"
    if kind.is_pool:
        yield kind.summary.sentence
        yield tables.leaderboard(kind, kind.leaderboard.in_order(order)[:_MOST_PLACES], order)
        yield tables.on_the_order(kind, order)
        yield f"All {counted(len(kind.leaderboard.names), 'forecaster')} together have a Brier score of {scored}"
    else:
        yield f"Brier score {scored}"
        yield kind.summary.sentence
    yield tables.folded(kind.folded) if kind.folded else tables.calibration(kind.scores)
    if kind.folded and (kind.scored.probability < 0.5).any():
        yield tables.ON_FOLDING
    if len(kind.scored) <= _LONGEST_LIST and kind.scored.title:
        each = listed(kind.scored, np.argsort(kind.scored.line, kind="stable"))
        rows = [
            [
                one["question"] or "",
                (one["forecaster"] or "") if kind.is_pool else "",
                probability(one["probability"]),
                one["option"] or "" if kind.is_choice else "yes" if one["outcome"] else "no",
            ]
            for one in each
        ]
        header = ["Question", "Forecaster", "Given to the outcome" if kind.is_choice else "Forecast", "Outcome"]
        yield TextTable("The forecasts", header, rows, (0, 1, 3)).without_empty_columns()
