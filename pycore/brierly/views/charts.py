"""The report's charts. Each has a bounded number of marks, however many rows there are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.analysis.leaderboard import Entry, Order
from brierly.analysis.report import Analysis
from brierly.analysis.sentences import baseline_name, parts_in_words
from brierly.base.numerals import percent, probability, score, signed
from brierly.base.phrases import counted
from brierly.model.shapes import Comparison, MarketComparison
from brierly.notation.dates import iso_day
from brierly.scoring.scores import Scores
from brierly.views.canvas import Canvas, round_ticks, shortened, told_apart
from brierly.views.tables import TextTable, group_name, span

_FIFTHS = [0, 0.2, 0.4, 0.6, 0.8, 1]
_SPREAD_HEIGHT = 40
_BASELINES = {"base_rate": "Base rate", "coin_flip": "Coin flip", "uniform": "Even guess"}


@dataclass(frozen=True)
class Figure:
    canvas: Canvas
    table: TextTable


def calibration(scores: Scores) -> Canvas:
    description = "How often events happened against the mean forecast, for each range of the calibration table."
    canvas = _square("calibration", description, bottom=46)
    canvas.legend(("dot", "Range, with its 95% interval"), ("ideal", "Perfect calibration"))
    most = max(group["n"] for group in scores.calibration)
    for group in scores.calibration:
        forecast, observed = group["mean_forecast"], group["observed"]
        if forecast is not None and observed is not None:
            canvas.line("whisker", [(forecast, end) for end in group["interval"] or ()])
            tooltip = f"{group_name(group)}: {counted(group['n'], 'forecast')}, {percent(observed)} happened"
            canvas.dot("dot", forecast, observed, 3 + 4 * math.sqrt(group["n"] / most), tooltip)
    return canvas


def reliability(analysis: Analysis) -> Figure:
    curve, band = analysis.reliability["curve"], analysis.reliability["band"]
    description = "The reliability curve, the band that perfect calibration would stay in, and the spread of forecasts."
    canvas = _square("reliability", description, bottom=56 + _SPREAD_HEIGHT)
    canvas.legend(("own", "Curve"), ("band", "If calibrated (95%)"), ("spread", "Spread of forecasts"))
    edge = [(point["forecast"], point["low"]) for point in band] + [
        (point["forecast"], point["high"]) for point in band[::-1]
    ]
    canvas.line("band", edge, closed=True)
    canvas.line("own", [(point["forecast"], point["observed"]) for point in curve])
    if len(curve) == 1:
        canvas.dot("dot", curve[0]["forecast"], curve[0]["observed"])
    for forecast, share in analysis.spread.items():
        height = max(1.0, share * _SPREAD_HEIGHT)
        canvas.add(
            "rect", "spread", x=canvas.across(forecast) - 3.5, y=canvas.height - 46 - height, width=7, height=height
        )
    rows = [
        [percent(point["forecast"]), percent(height), f"{percent(point['low'])} to {percent(point['high'])}"]
        for point, height in zip(band, analysis.curve_at_the_band, strict=True)
    ]
    return Figure(canvas, TextTable("Reliability curve", ["Forecast", "Curve", "Band"], rows))


def parts(scores: Scores) -> Canvas:
    found, brier = scores.decomposition, scores.sample.brier
    best = found["uncertainty"] - found["discrimination"]
    bars = [
        ("Uncertainty", "bar-neutral", 0, found["uncertainty"]),
        ("− Discrimination", "bar-gain", best, found["uncertainty"]),
        ("+ Miscalibration", "bar-loss", best, brier),
        ("= Brier score", "bar-total", 0, brier),
    ]
    ticks = round_ticks(0, max(found["uncertainty"], brier))
    canvas = Canvas("score-parts", parts_in_words(scores), (0, ticks[-1]), (-3.6, 0.6), 190, left=122, right=52, top=6)
    canvas.x_axis("Brier points (lower is better)", ticks, "{:g}".format)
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
    x = so_far.moments.tolist()
    series = {"own": ("Own", so_far.own)}
    for key, values in so_far.baselines.items():
        series["reference" if key == "base_rate" else "ideal"] = (_BASELINES[key], values)
    if market and so_far.market is not None:
        series["market"] = (shortened(baseline_name(market, "Market"), 12), so_far.market)
    known = np.concatenate([values for _, values in series.values()])
    ticks = round_ticks(float(np.nanmin(known)), float(np.nanmax(known)))
    description = "The Brier score so far, beside the baselines, as forecasts accumulate."
    canvas = Canvas("running-score", description, (x[0], max(x[-1], x[0] + 1)), (ticks[0], ticks[-1]), 280)
    show = iso_day if by_date else "{:,.0f}".format
    canvas.x_axis(
        "Date of forecast" if by_date else "Line in the input", np.linspace(x[0], x[-1], 3).tolist(), show, grid=False
    )
    canvas.y_axis("Brier score so far", ticks, "{:g}".format)
    for style, (_, values) in reversed(series.items()):
        canvas.line(style, zip(x, values.tolist(), strict=True))
    canvas.legend(*((style, name) for style, (name, _) in series.items()))
    rows = [
        [show(x[i]), *(score(None if np.isnan(values[i]) else float(values[i])) for _, values in series.values())]
        for i in sorted({*range(0, len(x), 6), len(x) - 1})
    ]
    return Figure(canvas, TextTable("Brier score so far", ["Up to", *(name for name, _ in series.values())], rows))


def running_lead(analysis: Analysis, rival: Comparison) -> Figure:
    so_far, name = analysis.timeline.lead_over(rival), baseline_name(rival)
    x, lead, margin = so_far.questions.tolist(), so_far.lead, so_far.margin
    # The band starts wider than any lead could be, so the view is set by where it ends.
    reach = min(analysis.scores.sample.WORST, abs(float(lead[-1])) + 3 * float(margin[-1]))
    ticks = round_ticks(-reach, reach)
    description = f"The lead over {name} as questions accumulate, with the band that holds however often one looks."
    canvas = Canvas("running-lead", description, (0, x[-1]), (ticks[0], ticks[-1]), 280, left=58)
    canvas.x_axis("Questions so far", sorted({0, x[-1] // 2, x[-1]}), "{:,.0f}".format, grid=False)
    canvas.y_axis("Lead (higher is better)", ticks, "{:g}".format)
    low, middle, high = ((lead + side * margin).clip(ticks[0], ticks[-1]).tolist() for side in (-1, 0, 1))
    canvas.line("band", [*zip(x, low, strict=True), *zip(x[::-1], high[::-1], strict=True)], closed=True)
    canvas.line("ideal", [(0, 0), (x[-1], 0)])
    canvas.line("own", zip(x, middle, strict=True))
    canvas.legend(("own", f"Lead over {shortened(name, 16)}"), ("band", "95% at every look"))
    rows = [
        [f"{x[i]:,.0f}", signed(float(lead[i])), span([float(lead[i] - margin[i]), float(lead[i] + margin[i])], signed)]
        for i in sorted({*range(5, len(x), 6), len(x) - 1})
    ]
    return Figure(canvas, TextTable(f"Lead over {name} so far", ["Questions", "Lead", "Band"], rows))


def lead_time(market: MarketComparison) -> Canvas:
    spans, name = market["by_lead_time"], baseline_name(market, "Market")
    series = {"own": [one["own_brier"] or 0.0 for one in spans], "market": [one["brier"] or 0.0 for one in spans]}
    ticks = round_ticks(0, max(*series["own"], *series["market"], 0.01))
    description = f"The own Brier score and that of {name}, by days before the resolution."
    canvas = Canvas("lead-time", description, (-0.5, len(spans) - 0.5), (0, ticks[-1]), 280)
    canvas.x_axis("Days before the resolution", range(len(spans)), lambda at: _days(spans[int(at)]["name"]), grid=False)
    canvas.y_axis("Brier score (lower is better)", ticks, "{:g}".format)
    for style, values in reversed(series.items()):
        canvas.line(style, enumerate(values))
        for at, value in enumerate(values):
            tooltip = f"{spans[at]['name']}: {score(value)} on {counted(spans[at]['n'], 'forecast')}"
            canvas.dot("dot" if style == "own" else "dot-market", at, value, tooltip=tooltip)
    canvas.legend(("own", "Own forecasts"), ("market", shortened(name, 24)))
    return canvas


def _days(span: str) -> str:
    return span.rpartition(" ")[0]


def leaderboard(analysis: Analysis, entries: Sequence[Entry], order: Order | None) -> Canvas:
    order = analysis.leaderboard.order_for(order)
    rows = [
        (
            f"{entry.standing[order] or '–'}. {entry.standing['name']}",
            entry.scores.sample.brier,
            entry.scores.interval,
            "dot",
        )
        for entry in entries
    ]
    if crowd := analysis.crowd:
        rows.append(("The crowd", crowd["brier"], crowd["interval"], "dot-market"))
    ends = [end for _, brier, interval, _ in rows for end in interval or [brier]]
    ticks = round_ticks(min(ends), max(ends))
    description = "Each forecaster’s Brier score with its 95% interval."
    canvas = Canvas(
        "leaderboard", description, (ticks[0], ticks[-1]), (0.4 - len(rows), 0.6), 54 + 22 * len(rows), 165, top=6
    )
    canvas.x_axis("Brier score and 95% interval", ticks, "{:g}".format)
    labels = told_apart([name for name, *_ in rows], canvas.longest_row_label, analysis.leaderboard.names)
    for row, (name, brier, interval, style) in enumerate(rows):
        canvas.line("whisker", [(end, -row) for end in interval or ()])
        canvas.dot(style, brier, -row, tooltip=f"{name}: {score(brier)}")
        canvas.row_label(labels[row], -row)
    return canvas


def _square(name: str, description: str, bottom: int) -> Canvas:
    canvas = Canvas(name, description, (0, 1), (0, 1), 290 + bottom, left=56, bottom=bottom)
    canvas.x_axis("Forecast", _FIFTHS, probability)
    canvas.y_axis("How often it happened", _FIFTHS, probability)
    canvas.line("ideal", [(0, 0), (1, 1)])
    return canvas
