"""The one table of operations. The command line, the page, HTTP and MCP are all driven from it.

An operation's signature describes its arguments and its result, and its docstring's first paragraph describes it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from brierly.base.arguments import Argument, arguments_of, check_names
from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.model.options import SCORE_OPTIONS
from brierly.operations.bayes import bayes_update
from brierly.operations.check import check_predictions_md
from brierly.operations.combine import combine_forecasts
from brierly.operations.convert import convert_odds
from brierly.operations.implied import implied_probabilities
from brierly.operations.score import score_forecasts
from brierly.operations.skill import build_settings


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Any]
    example: Mapping[str, Any]
    keywords: tuple[Argument, ...] = ()
    # Whether a result was reached in spite of invalid input, which is exit status 1.
    is_flawed: Callable[[Any], bool] = lambda _result: False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def summary(self) -> str:
        return " ".join((self.function.__doc__ or "").split("\n\n")[0].split())

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return arguments_of(self.function) + self.keywords

    def __call__(self, arguments: Mapping[str, Any]) -> Any:
        check_names(self.arguments, arguments)
        return self.function(**arguments)


OPERATIONS = {
    operation.name: operation
    for operation in (
        Operation(convert_odds, {"value": "+150", "compare_to": "55%"}),
        Operation(implied_probabilities, {"odds": [2.6, 2.4, 4.3], "method": "shin"}),
        Operation(combine_forecasts, {"forecasts": [0.9, "50%", "3:2"], "weights": [2, 1, 1]}),
        Operation(bayes_update, {"prior": "1%", "evidence": [{"p_if_yes": 0.9, "p_if_no": 0.09, "label": "test"}]}),
        Operation(
            score_forecasts,
            {"text": "70%, yes, 60%\n20%, no, 30%"},
            SCORE_OPTIONS,
            lambda report: bool(report["problems"]),
        ),
        Operation(
            check_predictions_md,
            {"text": "---\npredictions: 1\nupdated: 2026-01-01\n---\n", "today": "2026-01-02"},
            is_flawed=lambda check: not check["valid"],
        ),
        Operation(build_settings, {"preset": "team", "settings": {"extremize": 1.5}}),
    )
}


def find_operation(name: str) -> Operation:
    if name not in OPERATIONS:
        remedy = f"Use {listing(list(OPERATIONS), 'or')}."
        raise BrierlyError("unknown-operation", f"There is no operation {quoted(name)}.", remedy)
    return OPERATIONS[name]
