"""The report's tables as text cells, shared by the page, the terminal and Markdown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from brierly.analysis import listings
from brierly.analysis.listings import widest_gap
from brierly.analysis.report import Analysis
from brierly.analysis.scores import Scores
from brierly.analysis.selection.select import Selection
from brierly.analysis.sentences import baseline_name, questions_in_words
from brierly.base.numerals import ABSENT, fixed, percent, probability, score, signed, skill
from brierly.base.phrases import counted
from brierly.kinds.kind import Kind
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.model.shapes import CalibrationGroup, Comparison, FoldedLevel, ListedForecast, MarketComparison, Slice
from brierly.views.delimited import with_tabs

_COULD_BE = "Could be (95%)"
# With fewer forecasts, a tenth of a percent says nothing.
_MIN_FORECASTS_FOR_TENTHS = 1000
_REASONS = {
    "unresolved": "unresolved",
    "void": "void",
    "missing": "with no probability",
    "invalid": "invalid",
    "repeats": "replaced by another forecast",
    "filtered": "outside the filters",
    "zero_weight": "of zero weight",
    "not_binary": "with no percentiles",
}


@dataclass(frozen=True)
class TextTable:
    """`words` are the columns that hold words, set to the left; the others hold figures."""

    title: str
    header: list[str]
    rows: list[list[str]]
    words: Sequence[int] = (0,)
    starts_with_lines: bool = False

    @property
    def as_copied(self) -> str:
        """This is the table for the clipboard: tabs between its cells, and figures that a spreadsheet can add up."""
        rows = ([cell if at in self.words else _as_a_number(cell) for at, cell in enumerate(row)] for row in self.rows)
        return with_tabs([self.header, *rows])

    def without_empty_columns(self) -> "TextTable":
        kept = [i for i in range(len(self.header)) if any(row[i] not in ("", ABSENT) for row in self.rows)]
        words = [kept.index(i) for i in self.words if i in kept]
        rows = [[row[i] for i in kept] for row in self.rows]
        return replace(self, header=[self.header[i] for i in kept], rows=rows, words=words)


def _as_a_number(cell: str) -> str:
    return cell.removeprefix("+").replace("−", "-")


def capitalized(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def without_article(name: str) -> str:
    return name.removeprefix("the ").removeprefix("a ").removeprefix("an ")


def span(interval: list[float] | None, show: Callable[[float], str] = score) -> str:
    return f"{show(interval[0])} to {show(interval[1])}" if interval else ABSENT


def tally(scores: Scores) -> str:
    """Return how many forecasts were scored, and on how many questions if that differs."""
    sample = scores.sample
    questions = f", on {questions_in_words(sample.clusters, scores)}" if sample.clusters < len(sample) else ""
    return f"{counted(len(sample), 'forecast')} scored{questions}"


def left_out(analysis: Analysis) -> str:
    """Such as `Not scored: 2 unresolved, 1 void`. A market's prices are no forecasts, so they are not counted."""
    counts = {words: analysis.left_out[reason] for reason, words in _REASONS.items() if analysis.left_out[reason]}
    if "with no probability" in counts and analysis.kind.is_resolved_by_a_number:
        counts["with no range"] = counts.pop("with no probability")
    record = analysis.record
    # A line that the user left out, such as prose, need be no forecast, and a notice names it.
    if record.reading.skipped_lines and not record.reading.where and analysis.left_out["filtered"] == record.filtered:
        counts.pop(_REASONS["filtered"], None)
    reasons = [f"{count:,} {words}" for words, count in counts.items()]
    return f"Not scored: {', '.join(reasons)}" if counts else ""


def group_name(group: CalibrationGroup) -> str:
    return f"{probability(group['low'])[:-1]}–{probability(group['high'])}"


def filled_ranges(found: ProbabilityDiagnostics) -> list[int]:
    """Return the indexes of the calibration ranges that hold a forecast. The table has a row for each."""
    return [index for index, group in enumerate(found.calibration) if group["n"]]


def calibration(found: ProbabilityDiagnostics) -> TextTable:
    places = int(len(found.sample) >= _MIN_FORECASTS_FOR_TENTHS)
    rows = [
        [
            group_name(group),
            f"{group['n']:,}",
            f"{group['hits']:,}",
            percent(group["mean_forecast"], places),
            percent(group["observed"], places),
            _percents(group["interval"]),
        ]
        for group in map(found.calibration.__getitem__, filled_ranges(found))
    ]
    return TextTable("Calibration", ["Range", "Count", "Happened", "Expected", "Actual", _COULD_BE], rows)


ON_FOLDING = "Here a forecast of 20% counts as 80% confidence that it would not happen."


def folded(levels: Sequence[FoldedLevel]) -> TextTable:
    rows = [
        [
            probability(one["confidence"]),
            f"{one['n']:,}",
            f"{one['hits']:,}",
            percent(one["observed"]),
            _percents(one["interval"]),
        ]
        for one in levels
    ]
    return TextTable("Calibration, by confidence", ["Confidence", "Count", "Right", "Actual", _COULD_BE], rows)


def _percents(interval: list[float] | None) -> str:
    return "–".join(fixed(100 * end, 0) for end in interval) + "%" if interval else ABSENT


def in_range(group: CalibrationGroup, each: Sequence[ListedForecast], kind: Kind) -> TextTable:
    which = f"The first {len(each):,} of {group['n']:,} forecasts" if len(each) < group["n"] else "The forecasts"
    return forecasts(f"{which} in {group_name(group)}", each, kind)


def verdict(one: Comparison) -> str:
    if one["settled"] != "unclear":
        return f"{one['settled']}, settled"
    return "unclear" if one["verdict"] == "unclear" else f"probably {one['verdict']}"


def comparisons(title: str, each: Sequence[Comparison]) -> TextTable:
    """Return a row for each comparison. A lead, like skill, is above 0 where the forecasts did better."""
    header = ["Against", "Verdict", "Own score", "Its score", "Skill", "Count", "Lead could be (95%)"]
    counts_differ = len({one["n"] for one in each}) > 1
    rows = [
        [
            baseline_name(one),
            verdict(one),
            score(one["own_brier"]),
            score(one["brier"]),
            skill(one["skill"]),
            f"{one['n']:,}" if counts_differ else "",
            span(one["interval"] and [-end for end in reversed(one["interval"])], signed),
        ]
        for one in each
    ]
    return TextTable(title, header, rows, (0, 1)).without_empty_columns()


def baselines(scores: Scores) -> TextTable:
    return comparisons("Skill or luck", [*scores.markets, *scores.baselines.values()])


def common_markets(scores: Scores) -> TextTable | None:
    """Only where it differs from the plain comparison."""
    if not scores.common_markets or scores.common_markets is scores.markets or not scores.common_markets[0]["n"]:
        return None
    count = counted(scores.common_markets[0]["n"], "forecast")
    return comparisons(f"On the {count} that every market covers", scores.common_markets)


def log_score(scores: Scores) -> str:
    return scores.probabilities.shown_log_score if scores.probabilities else ABSENT


def parts(found: ProbabilityDiagnostics) -> TextTable:
    """Return the parts of the score under their technical names, by both methods."""
    corp, murphy = found.decomposition, found.murphy
    rows = [
        ["Starting score (uncertainty)", score(corp["uncertainty"]), score(murphy["uncertainty"])],
        ["− Foresight (discrimination)", score(corp["discrimination"]), score(murphy["resolution"])],
        ["+ Too high or low (miscalibration)", score(corp["miscalibration"]), score(murphy["reliability"])],
        ["= Brier score", score(found.sample.mean_loss), score(found.sample.mean_loss)],
    ]
    return TextTable("The score in parts", ["Part", "As in the chart (CORP)", "Murphy’s older method"], rows)


def other_figures(scores: Scores) -> TextTable:
    rows = [list(figure) for figure in scores.diagnostics.own_figures() if figure.shown != ABSENT]
    return TextTable("Other figures", ["Figure", "Value", "Meaning"], rows, (0, 2))


_SLICE_COLUMNS: dict[str, tuple[str, Callable[[float], str]]] = {
    "mean_forecast": ("Expected", percent),
    "observed": ("Actual", percent),
    "held": ("Ranges held", percent),
    "miscalibration": ("Too high or low", score),
}


def slices(title: str, noun: str, each: Sequence[Slice], kind: Kind) -> TextTable:
    """Return a table of periods or groups, with the kind's own figures between the score and the markets.

    Where a market lacks some prices, the forecasts' own score on the rest stands beside the market's.
    """
    is_partial = [
        any(one["markets"][at]["n"] < one["n"] for one in each) for at in range(len(each[0]["markets"]) if each else 0)
    ]
    columns = {key: _SLICE_COLUMNS.get(key, (capitalized(key), score)) for key in kind.slice_columns}
    rows = [
        [
            one["name"],
            f"{one['n']:,}",
            score(one["brier"]),
            *(show(cast(dict[str, float], one)[key]) for key, (_, show) in columns.items()),
            *(cell for pair in zip(one["markets"], is_partial, strict=True) for cell in _beside_a_market(*pair)),
        ]
        for one in each
    ]
    markets = [baseline_name(market, "Market") for market in each[0]["markets"]] if each else []
    header = [noun, "Forecasts", kind.words.short_score, *(heading for heading, _ in columns.values())]
    for market, lacks_prices in zip(markets, is_partial, strict=True):
        header += [f"Priced by {market}", f"Own {kind.words.short_score} on those"] if lacks_prices else []
        header += [f"{market} on those" if lacks_prices else market, f"Skill vs {market}"]
    return TextTable(title, header, rows)


def _beside_a_market(market: Comparison, lacks_prices: bool) -> list[str]:
    priced = [f"{market['n']:,}", score(market["own_brier"])] if lacks_prices else []
    return [*priced, score(market["brier"]), skill(market["skill"])]


def with_lead_times(scores: Scores) -> list[MarketComparison]:
    return [market for market in scores.markets_in_depth if len(market["by_lead_time"]) > 1]


def lead_times(scores: Scores, has_heading: bool = False) -> list[TextTable]:
    """Return a table for each market. Under a heading that says what they are, their titles are short."""
    by_days = "" if has_heading else ", by days before the result"
    tables = [
        comparisons(f"Against {baseline_name(market)}{by_days}", market["by_lead_time"])
        for market in with_lead_times(scores)
    ]
    return [replace(table, header=["Time left", *table.header[1:]]) for table in tables]


def open_forecasts(selection: Selection, most: int, analysis: Analysis | None = None) -> TextTable:
    """Return the first open forecasts. Beside the analysis of the resolved ones, they have any correction too."""
    unresolved = selection.unresolved
    waiting = listings.open_forecasts(unresolved, most + 1)
    title = f"The first {most:,} open forecasts" if len(waiting) > most else "Open forecasts"
    shown = analysis.corrected(waiting[:most]) if analysis else waiting[:most]
    return forecasts(title + ", biggest gaps first" * bool(unresolved.markets), shown, selection.kind)


def forecasts(title: str, each: Sequence[ListedForecast], kind: Kind) -> TextTable:
    markets = list(each[0]["markets"]) if each else []
    several_people = len({one["forecaster"] for one in each}) > 1
    several_files = len({one["file"] for one in each}) > 1
    rows = [
        [
            str(one["line"]),
            " · ".join(filter(None, [one["question"], one["option"]])),
            kind.listed_in_words(one),
            _recalibrated(one),
            "" if one["outcome"] is None else kind.listed_outcome_in_words(one["outcome"]),
            _widest_gap(one, kind) if one["outcome"] is None else "",
            score(one["brier"]),
            *(ABSENT if price is None else kind.number_in_words(price) for price in map(one["markets"].get, markets)),
            (one["forecaster"] or "") if several_people else "",
            one["date"] or "",
            (one["file"] or "") if several_files else "",
        ]
        for one in each
    ]
    header = [
        "Line",
        "Question",
        "Forecast",
        "Corrected",
        "Outcome",
        "Gap",
        kind.words.short_score,
        *markets,
        "Forecaster",
        "Date",
        "File",
    ]
    words = (1, len(header) - 3, len(header) - 1)
    return TextTable(
        title, header, rows, words, starts_with_lines=not any(one["file"] for one in each)
    ).without_empty_columns()


def _recalibrated(one: Mapping[str, Any]) -> str:
    return "" if one.get("recalibrated") is None else percent(one["recalibrated"], 0)


def _widest_gap(one: ListedForecast, kind: Kind) -> str:
    gap = widest_gap(one)
    if gap is None:
        return ""
    points = kind.gap_in_words(gap[1])
    return f"{points} to {gap[0]}" if len(one["markets"]) > 1 else points
