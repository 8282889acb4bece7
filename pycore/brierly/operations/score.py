"""Scoring as an operation: JSON in, the report out."""

from collections.abc import Sequence
from typing import Annotated, Any, Required, TypedDict

from brierly.analysis.report import Analysis
from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.frontends.library import analyse, split_options
from brierly.model.shapes import ReportJson
from brierly.notation.values import Probability
from brierly.reading.columns.roles import ROLES, Roles
from brierly.reading.formats.json_table import table_from_items
from brierly.reading.reader import read_source
from brierly.reading.sources import Source


class GivenForecast(TypedDict, total=False):
    probability: Required[Probability | None]
    outcome: Annotated[bool | float | str | None, 'true, 1 or "yes"; false, 0 or "no"; "void"; null if unresolved.']
    forecaster: str | int | None
    market: Annotated[Probability | None, "The market's price at the time."]
    question: str | int | None
    date: Annotated[str | None, "YYYY-MM-DD."]
    weight: float | None
    group: Annotated[str | None, "Tags, with semicolons between them."]


@checked
def score_forecasts(
    text: Annotated[str | None, "Forecasts as text: lines like `70%, yes`, CSV, JSON or a PREDICTIONS.md file."] = None,
    forecasts: Annotated[Sequence[GivenForecast] | None, "Forecasts as a list, in place of text."] = None,
    **options: Any,
) -> ReportJson:
    """Score yes/no forecasts: Brier score, skill, calibration and a verdict on luck. Give text or forecasts.

    >>> score_forecasts("70%, yes")["n"]
    1
    """
    if (text is None) == (forecasts is None):
        cause = "There are no forecasts to score." if text is None else "Both text and forecasts were given."
        raise BrierlyError("bad-argument", cause, "Give either text or forecasts.")
    if text is not None:
        return analyse(text.encode(), options).to_dict()
    items = [{"probability": None, "outcome": None, **item} for item in forecasts or ()]
    table = table_from_items(items, list(range(1, len(items) + 1)), "list", Remarks())
    roles = Roles({role: [table.names.index(role)] if role in table.names else [] for role in ROLES})
    reading, selecting = split_options(options)
    return Analysis(read_source(Source(table, roles), reading), selecting).to_dict()
