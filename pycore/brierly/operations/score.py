"""Scoring as an operation: JSON in, the report out."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, cast

from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.model.roles import USER_ROLES
from brierly.model.shapes import ShortenableJson
from brierly.operations.analyse import Given, analyse
from brierly.operations.short import shortened
from brierly.predictions.settings import PresetArgument, SettingsArgument, resolve_settings
from brierly.reading.structured import from_items

if TYPE_CHECKING:
    GivenForecast = Mapping[str, Any]
else:
    _KEYS = {name: role.value | None for name, role in USER_ROLES.items()}
    GivenForecast = TypedDict("GivenForecast", _KEYS, total=False)


@checked
def score_forecasts(
    text: Annotated[str | None, "Forecasts as text: lines like `70%, yes`, CSV, JSON or a PREDICTIONS.md file."] = None,
    forecasts: Annotated[Sequence[GivenForecast] | None, "Forecasts as a list, in place of text."] = None,
    texts: Annotated[
        Mapping[str, str] | None, "Several files’ texts by name, such as forecasts, answers and prices."
    ] = None,
    *,
    short: Annotated[bool, "Cut each list to ten items, with no tables inside them. Recommended for agents."] = False,
    preset: Annotated[PresetArgument, "For a PREDICTIONS.md file."] = "core",
    settings: Annotated[SettingsArgument, "For a PREDICTIONS.md file."] = None,
    **options: Any,
) -> ShortenableJson:
    """Score forecasts: Brier score, skill, calibration and a verdict on luck. Give one input.
    An agent should set `short`, since the whole report of a tournament is very long.

    Questions with several options, such as `Final: Elm 50%, Oak 30%, Ash 20%; Elm`, are scored under `choice`.
    Ranges, such as `Tower: 90% between 200 and 400, actual 330`, and quantiles are scored under `numeric`.
    While the result has `doubts` it is provisional: ask the user, and call again with the answer's `options`.
    To read later files in the same way, give the result's `reading.recipe` as `recipe`.

    >>> score_forecasts("70%, yes")["n"]
    1
    """
    ways = {"text": text, "forecasts": forecasts, "texts": texts or None}
    if len(given := [name for name, value in ways.items() if value is not None]) != 1:
        cause = f"Both {given[0]} and {given[1]} were given." if given else "There are no forecasts to score."
        raise BrierlyError("bad-argument", cause, "Give either text or forecasts, or texts for several files.")
    chosen = resolve_settings(preset, settings)
    content: Given = dict(texts) if texts else from_items(forecasts or ()) if text is None else text
    report = analyse(content, options, lambda: chosen).to_dict()
    report["notices"] += chosen.notices
    return cast(ShortenableJson, shortened(report) if short else report)
