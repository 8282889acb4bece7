"""Brierly tells you how good your probability forecasts are.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from typing import TYPE_CHECKING

from brierly.version import __version__

__all__ = [
    "BrierlyError",
    "ChoiceReport",
    "QuantileReport",
    "Report",
    "__version__",
    "bayes_update",
    "build_settings",
    "check_predictions_md",
    "combine_forecasts",
    "convert_odds",
    "implied_probabilities",
    "score",
    "score_choices",
    "score_file",
    "score_forecasts",
    "score_quantiles",
]

if TYPE_CHECKING:
    from brierly.base.errors import BrierlyError
    from brierly.frontends.library import (
        ChoiceReport,
        QuantileReport,
        Report,
        score,
        score_choices,
        score_file,
        score_quantiles,
    )
    from brierly.operations.bayes import bayes_update
    from brierly.operations.check import check_predictions_md
    from brierly.operations.combine import combine_forecasts
    from brierly.operations.convert import convert_odds
    from brierly.operations.implied import implied_probabilities
    from brierly.operations.score import score_forecasts
    from brierly.operations.skill import build_settings
else:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that the page and the command wait only for what they run."""
        if name not in __all__:
            raise AttributeError(f"module 'brierly' has no attribute {name!r}")
        if name == "BrierlyError":
            from brierly.base.errors import BrierlyError

            return BrierlyError
        from brierly.frontends import library
        from brierly.operations.table import OPERATIONS

        return OPERATIONS[name].function if name in OPERATIONS else getattr(library, name)

    def __dir__() -> list[str]:
        return __all__
