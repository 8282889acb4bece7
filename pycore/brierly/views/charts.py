"""The report's charts. Each has a bounded number of marks, however many rows there are."""

import math
from dataclasses import dataclass

import numpy as np

from brierly.analysis.report import Analysis
from brierly.analysis.sentences import baseline_name, parts_in_words
from brierly.base.numerals import percent, probability, score, signed
from brierly.base.phrases import counted
from brierly.kinds.kind import Words
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.kinds.probability.reliability import histogram_of_forecasts
from brierly.model.arrays import Floats
from brierly.model.shapes import Comparison, MarketComparison
from brierly.notation.dates import iso_day
from brierly.views.canvas import Canvas, round_ticks, shortened
from brierly.views.tables import TextTable, capitalized, group_name, span, without_article

_HALVES = [0, 0.5, 1]
_HISTOGRAM_HEIGHT = 40


@dataclass(frozen=True)
class Figure:
    canvas: Canvas
    table: TextTable


def calibration(found: ProbabilityDiagnostics) -> Canvas:
    description = "How often events happened against the mean forecast, for each range of the calibration table."
    canvas = _square("calibration", description, bottom=46)
    canvas.legend(("ideal", "Perfect"), ("whisker", "Could be"))
    most = max(group["n"] for group in found.calibration)
    for group in found.calibration:
        forecast, observed = group["mean_forecast"], group["observed"]
        if forecast is not None and observed is not None:
            canvas.line("whisker", [(forecast, end) for end in group["interval"] or ()])
            tooltip = f"{group_name(group)}: {counted(group['n'], 'forecast')}, {percent(observed)} happened"
            canvas.dot("dot", forecast, observed, 3 + 4 * math.sqrt(group["n"] / most), tooltip)
    return canvas


def reliability(found: ProbabilityDiagnostics) -> Figure:
    curve, band = found.reliability["curve"], found.reliability["band"]
    description = "The reliability curve, the band that perfect calibration would stay in, and the spread of forecasts."
    canvas = _square("reliability", description, bottom=56 + _HISTOGRAM_HEIGHT)
    canvas.legend(("own", "Actual"), ("band", "Within luck"), ("spread", "Number of forecasts"))
    edge = [(point["forecast"], point["low"]) for point in band] + [
        (point["forecast"], point["high"]) for point in band[::-1]
    ]
    canvas.line("band", edge, closed=True)
    canvas.line("own", [(point["forecast"], point["observed"]) for point in curve])
    if len(curve) == 1:
        canvas.dot("dot", curve[0]["forecast"], curve[0]["observed"])
    for forecast, share in histogram_of_forecasts(found.levels).items():
        height = max(1.0, share * _HISTOGRAM_HEIGHT)
        canvas.add(
            "rect", "spread", x=canvas.across(forecast) - 3.5, y=canvas.height - 46 - height, width=7, height=height
        )
    rows = [
        [percent(point["forecast"]), percent(height), f"{percent(point['low'])} to {percent(point['high'])}"]
        for point, height in zip(band, found.curve_at_the_band, strict=True)
    ]
    return Figure(canvas, TextTable("Reliability curve", ["When you say", "It happens about", "Within luck"], rows))


def parts(diagnostics: ProbabilityDiagnostics) -> Canvas:
    found, brier = diagnostics.decomposition, diagnostics.sample.mean_loss
    best = found["uncertainty"] - found["discrimination"]
    bars = [
        ("Starting score", "bar-neutral", 0, found["uncertainty"]),
        ("− Foresight", "bar-gain", best, found["uncertainty"]),
        ("+ Too high or low", "bar-loss", best, brier),
        ("= Brier score", "bar-total", 0, brier),
    ]
    ticks = round_ticks(0, max(found["uncertainty"], brier))
    canvas = Canvas(
        "score-parts", parts_in_words(diagnostics), (0, ticks[-1]), (-3.6, 0.6), 190, left=140, right=52, top=6
    )
    canvas.x_axis("Brier score (lower is better)", ticks, "{:g}".format)
    for row, (name, style, start, end) in enumerate(bars):
        width = max(1.0, canvas.across(end) - canvas.across(start))
        canvas.add("rect", style, x=canvas.across(start), y=canvas.down(-row) - 10, width=width, height=20, rx=2)
        canvas.row_label(name, -row)
        canvas.label(
            score(abs(end - start)), canvas.across(start) + width + 5, canvas.down(-row) + 4, "start", "row-label"
        )
    return canvas


def running(analysis: Analysis) -> Figure:
    market, so_far, by_date = analysis.timeline.market, analysis.timeline.running, analysis.timeline.by_date
    x, title = so_far.moments.tolist(), f"{capitalized(analysis.kind.words.score)} so far"
    series = {"own": ("Forecasts", so_far.own)}
    for key, values in so_far.baselines.items():
        baseline = analysis.scores.baseline_forecasts[key]
        series["reference" if baseline.is_fitted else "ideal"] = (capitalized(without_article(baseline.name)), values)
    if market and so_far.market is not None:
        series["market"] = (shortened(baseline_name(market, "Market"), 12), so_far.market)
    known = np.concatenate([values for _, values in series.values()])
    ticks = round_ticks(float(np.nanmin(known)), float(np.nanmax(known)))
    description = f"The {analysis.kind.words.score} so far, beside the baselines, as forecasts accumulate."
    canvas = Canvas("running-score", description, (x[0], max(x[-1], x[0] + 1)), (ticks[0], ticks[-1]), 280)
    show = iso_day if by_date else "{:,.0f}".format
    canvas.x_axis(
        "Date of forecast" if by_date else "Line in the input", np.linspace(x[0], x[-1], 3).tolist(), show, grid=False
    )
    canvas.y_axis(title, ticks, "{:g}".format)
    for style, (_, values) in reversed(series.items()):
        canvas.line(style, zip(x, values.tolist(), strict=True))
    canvas.legend(*((style, name) for style, (name, _) in series.items()))
    rows = [
        [show(x[i]), *(score(None if np.isnan(values[i]) else float(values[i])) for _, values in series.values())]
        for i in sorted({*range(0, len(x), 6), len(x) - 1})
    ]
    return Figure(canvas, TextTable(title, ["Up to", *(name for name, _ in series.values())], rows))


def running_lead(analysis: Analysis, rival: Comparison) -> Figure:
    so_far, name = analysis.timeline.lead_over(rival), baseline_name(rival)
    x, lead, margin = so_far.questions.tolist(), so_far.lead, so_far.margin
    counted_as = "Sets of related questions" if analysis.scores.joins_related_questions else "Questions"
    if margin is None:
        return _lead_without_a_band(x, lead, name, counted_as)
    # The band starts wider than any lead could be, so the view is set by where it ends.
    reach = min(analysis.kind.worst or math.inf, abs(float(lead[-1])) + 3 * float(margin[-1]))
    ticks = round_ticks(-reach, reach)
    description = f"The lead over {name} as questions accumulate, with a band for what luck could explain."
    canvas = Canvas("running-lead", description, (0, x[-1]), (ticks[0], ticks[-1]), 280, left=58)
    canvas.x_axis(f"{counted_as} so far", sorted({0, x[-1] // 2, x[-1]}), "{:,.0f}".format, grid=False)
    canvas.y_axis("Lead (higher is better)", ticks, "{:g}".format)
    low, middle, high = ((lead + side * margin).clip(ticks[0], ticks[-1]).tolist() for side in (-1, 0, 1))
    canvas.line("band", [*zip(x, low, strict=True), *zip(x[::-1], high[::-1], strict=True)], closed=True)
    canvas.line("ideal", [(0, 0), (x[-1], 0)])
    canvas.line("own", zip(x, middle, strict=True))
    canvas.legend(("own", f"Lead over {shortened(name, 16)}"), ("band", "Room for luck"))
    rows = [
        [f"{x[i]:,.0f}", signed(float(lead[i])), span([float(lead[i] - margin[i]), float(lead[i] + margin[i])], signed)]
        for i in sorted({*range(5, len(x), 6), len(x) - 1})
    ]
    return Figure(canvas, TextTable(f"Lead over {name} so far", [counted_as, "Lead", "With room for luck"], rows))


def _lead_without_a_band(questions: list[float], lead: Floats, name: str, counted_as: str) -> Figure:
    """A loss with no bound has no band that holds however often one looks."""
    reach, last = float(np.abs(lead).max()), questions[-1]
    ticks = round_ticks(-reach, reach)
    description = f"The lead over {name} as questions accumulate."
    canvas = Canvas("running-lead", description, (0, last), (ticks[0], ticks[-1]), 280, left=58)
    canvas.x_axis(f"{counted_as} so far", sorted({0, last // 2, last}), "{:,.0f}".format, grid=False)
    canvas.y_axis("Lead (higher is better)", ticks, "{:g}".format)
    canvas.line("ideal", [(0, 0), (last, 0)])
    canvas.line("own", zip(questions, lead.tolist(), strict=True))
    canvas.legend(("own", f"Lead over {shortened(name, 16)}"))
    shown = sorted({*range(5, len(questions), 6), len(questions) - 1})
    rows = [[f"{questions[i]:,.0f}", signed(float(lead[i]))] for i in shown]
    return Figure(canvas, TextTable(f"Lead over {name} so far", [counted_as, "Lead"], rows))


def lead_time(market: MarketComparison, words: Words) -> Canvas:
    spans, name = market["by_lead_time"], baseline_name(market, "Market")
    series = {"own": [one["own_brier"] or 0.0 for one in spans], "market": [one["brier"] or 0.0 for one in spans]}
    ticks = round_ticks(0, max(*series["own"], *series["market"], 0.01))
    description = f"The own {words.score} and that of {name}, by days before the resolution."
    canvas = Canvas("lead-time", description, (-0.5, len(spans) - 0.5), (0, ticks[-1]), 280)
    canvas.x_axis("Days before the result", range(len(spans)), lambda at: _days(spans[int(at)]["name"]), grid=False)
    canvas.y_axis(f"{capitalized(words.score)} (lower is better)", ticks, "{:g}".format)
    for style, values in reversed(series.items()):
        canvas.line(style, enumerate(values))
        for at, value in enumerate(values):
            tooltip = f"{spans[at]['name']}: {score(value)} on {counted(spans[at]['n'], 'forecast')}"
            canvas.dot("dot" if style == "own" else "dot-market", at, value, tooltip=tooltip)
    canvas.legend(("own", "Forecasts"), ("market", shortened(name, 24)))
    return canvas


def _days(span: str) -> str:
    return span.rpartition(" ")[0]


def _square(name: str, description: str, bottom: int) -> Canvas:
    canvas = Canvas(name, description, (0, 1), (0, 1), 290 + bottom, left=56, bottom=bottom)
    for tenth in np.arange(1, 10) / 10:
        canvas.line("grid", [(tenth, 0), (tenth, 1)])
        canvas.line("grid", [(0, tenth), (1, tenth)])
    canvas.x_axis("Expected", _HALVES, probability)
    canvas.y_axis("Actual", _HALVES, probability)
    canvas.line("ideal", [(0, 0), (1, 1)])
    return canvas
