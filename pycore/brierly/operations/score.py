"""Scoring as an operation: JSON in, the report out."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Required, TypedDict

from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.model.roles import USER_ROLES
from brierly.model.shapes import ReportJson
from brierly.operations.analyse import analyse
from brierly.reading.structured import from_items

if TYPE_CHECKING:
    GivenForecast = Mapping[str, Any]
else:
    _KEYS = {name: role.value | None for name, role in USER_ROLES.items()}
    GivenForecast = TypedDict("GivenForecast", _KEYS | {"probability": Required[_KEYS["probability"]]}, total=False)


@checked
def score_forecasts(
    text: Annotated[str | None, "Forecasts as text: lines like `70%, yes`, CSV, JSON or a PREDICTIONS.md file."] = None,
    forecasts: Annotated[Sequence[GivenForecast] | None, "Forecasts as a list, in place of text."] = None,
    **options: Any,
) -> ReportJson:
    """Score yes/no forecasts: Brier score, skill, calibration and a verdict on luck. Give text or forecasts.

    While the result has `doubts` it is provisional: ask the user, and call again with the answer's `options`.

    >>> score_forecasts("70%, yes")["n"]
    1
    """
    if (text is None) == (forecasts is None):
        cause = "There are no forecasts to score." if text is None else "Both text and forecasts were given."
        raise BrierlyError("bad-argument", cause, "Give either text or forecasts.")
    return analyse(from_items(forecasts or ()) if text is None else text, options).to_dict()
