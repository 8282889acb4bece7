"""The result as a yearly prediction post has it: the score, calibration by confidence, and the list."""

from collections.abc import Iterator

import numpy as np

from brierly.analysis.listings import listed
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.base.numerals import probability, score
from brierly.base.phrases import counted
from brierly.views import tables
from brierly.views.tables import TextTable

_LONGEST_LIST = 300


def blocks(results: Results) -> list[str | TextTable]:
    doubts = [f"Still in doubt: {one.text}" for one in results.doubts]
    limits = [results.read_back] if results.filters else []
    return [*doubts, *limits, *(block for kind in results.kinds for block in _of_one_kind(kind))]


def _of_one_kind(kind: Analysis) -> Iterator[str | TextTable]:
    sample, guess = kind.scores.sample, "" if kind.is_choice else ", and 0.25 is a coin flip"
    left_out = f" {tables.left_out(kind)}." if tables.left_out(kind) else ""
    yield f"Brier score {score(sample.brier)} on {counted(len(sample), 'forecast')} (0 is perfect{guess}).{left_out}"
    yield kind.summary.sentence
    yield tables.folded(kind.folded) if kind.folded else tables.calibration(kind.scores)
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
