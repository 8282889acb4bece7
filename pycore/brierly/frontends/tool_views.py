"""The results of the small tools as a sentence and a table, for the terminal and the page alike."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from brierly.base.numerals import ABSENT, fixed, percent, points, probability, simplest_ratio
from brierly.base.phrases import listing
from brierly.notation.odds import NOTATION_NAMES
from brierly.operations.bayes import Update
from brierly.operations.combine import Pool
from brierly.operations.convert import Conversion
from brierly.operations.implied import Implied
from brierly.views.canvas import Canvas
from brierly.views.chances import shown_as
from brierly.views.tables import TextTable

_MOST_ROWS = 200


@dataclass(frozen=True)
class Sentence:
    """Its first words carry the answer, so that a view can stress them."""

    lead: str
    rest: str

    def __str__(self) -> str:
        return self.lead + self.rest


@dataclass(frozen=True)
class ToolView:
    answer: Sentence
    table: TextTable
    chart: Canvas | None = None


def _conversion(result: Conversion, display: str) -> ToolView:
    american = result["american"]
    rows = [
        ["Probability", _number(result["probability"])],
        ["Percent", _number(result["percent"]) + "%"],
        ["Decimal odds", _number(result["decimal"])],
        ["Fractional odds against", _short_ratio(result["fractional"], "/")],
        ["American odds", ("+" if american and american > 0 else "") + _number(american)],
        ["Odds for", _short_ratio(result["odds_for"], ":")],
        ["Log-odds", _number(result["log_odds"])],
    ]
    rest = f", read as {NOTATION_NAMES[result['read_as']]}."
    if comparison := result["comparison"]:
        gap, other = comparison["difference_points"], shown_as(comparison["probability"], display)
        rest += (
            f" That is {points(abs(gap))} {'above' if gap > 0 else 'below'} {other}." if gap else " The two are equal."
        )
        rows += [["Odds ratio", _number(comparison["odds_ratio"])], ["Risk ratio", _number(comparison["risk_ratio"])]]
    return ToolView(
        Sentence(shown_as(result["probability"], display), rest),
        TextTable("In every notation", ["Notation", "Value"], rows),
    )


def _implied(result: Implied, _display: str) -> ToolView:
    each = zip(result["read_as"], result["implied"], result["normalized_percent"], strict=True)
    rows = [
        [f"{number}, as {NOTATION_NAMES[notation]}", percent(implied), f"{fixed(fair, 1)}%"]
        for number, (notation, implied, fair) in enumerate(each, 1)
    ]
    table = TextTable(
        "Each outcome",
        ["Outcome", "Implied", "Without the margin"],
        [*rows[:_MOST_ROWS], ["Total", percent(result["total"]), "100.0%"]],
    )
    return ToolView(
        Sentence(f"The margin is {percent(result['overround'])}", f": the odds total {percent(result['total'])}."),
        table,
    )


def _pool(result: Pool, display: str) -> ToolView:
    rows = [
        ["Forecasts, as read", listing([shown_as(p, display) for p in result["forecasts"]], most=12)],
        ["Log-odds mean", shown_as(result["log_odds_mean"], display)],
        ["Mean", shown_as(result["mean"], display)],
        ["Median", shown_as(result["median"], display)],
    ]
    spread = f". They are {points(result['spread_points'])} apart" + (
        ": ask why they disagree." if result["disagreement"] else "."
    )
    answer = Sentence(f"Pooled: {shown_as(result['combined'], display)}", spread)
    return ToolView(answer, TextTable("Three averages", ["Figure", "Value"], rows, (0, 1)), _spread(result))


def _spread(result: Pool) -> Canvas:
    canvas = Canvas(
        "spread", "The forecasts and their pool on a scale from 0% to 100%.", (0, 1), (0, 6), 130, left=20, right=22
    )
    canvas.x_axis("Probability", [0, 0.25, 0.5, 0.75, 1], probability)
    canvas.legend(("dot", "Forecast"), ("market", "Pooled"))
    stacks: dict[int, int] = {}
    for p in sorted(result["forecasts"]):
        height = stacks[round(p * 50)] = stacks.get(round(p * 50), 0) + 1
        if height <= 5:
            canvas.dot("dot", p, height, tooltip=probability(p))
    canvas.line("market", [(result["combined"], 0), (result["combined"], 6)])
    return canvas


def _update(result: Update, display: str) -> ToolView:
    rows = [
        [
            step["label"] or f"Evidence {number}",
            shown_as(step["prior"], display),
            shown_as(step["posterior"], display),
            _odds(step["prior"]),
            "∞" if step["likelihood_ratio"] is None else _number(step["likelihood_ratio"], 4),
            _odds(step["posterior"]),
        ]
        for number, step in enumerate(result["steps"][:_MOST_ROWS], 1)
    ]
    answer = Sentence(
        shown_as(result["posterior"], display),
        f" after the evidence, from {shown_as(result['prior'], display)} before.",
    )
    return ToolView(answer, TextTable("Each step", ["Evidence", "Before", "After", "Odds", "× Ratio", "= Odds"], rows))


def _odds(p: float) -> str:
    return "∞" if p == 1 else _number(p / (1 - p), 4)


def _number(value: float | None, digits: int = 6) -> str:
    return ABSENT if value is None else f"{value:.{digits}g}".replace("-", "−")


def _short_ratio(ratio: str | None, mark: str) -> str:
    """Exact while it is short enough to read."""
    if ratio is None or len(ratio) <= 8:
        return ratio or ABSENT
    top, bottom = simplest_ratio(Fraction(*map(int, ratio.split(mark))), 0.002)
    return ratio if f"{top}{mark}{bottom}" == ratio else f"about {top}{mark}{bottom}"


TOOL_VIEWS: dict[str, Callable[[Any, str], ToolView]] = {
    "convert_odds": _conversion,
    "implied_probabilities": _implied,
    "combine_forecasts": _pool,
    "bayes_update": _update,
}
