"""The report as one CSV table at full precision. The first column says what each row is."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from brierly.analysis.by_question import MOST_LISTED
from brierly.analysis.listings import widest_gap
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.model.shapes import ChoiceJson, ListedForecast, NumericJson, Recalibration, YesNoJson
from brierly.notation.dates import iso_day
from brierly.views.delimited import with_commas
from brierly.views.tables import group_name
from brierly.views.view import View, prefix_of

COLUMNS = [
    *("section", "name", "rank", "n", "brier", "interval_low", "interval_high", "log_score"),
    *("skill_base_rate", "skill_coin_flip", "skill_market", "miscalibration", "discrimination", "uncertainty", "auc"),
    *("adjusted_brier", "adjusted_rank", "own_brier", "skill", "difference", "verdict"),
    *("hits", "mean_forecast", "observed", "line", "message", "file", "market", "price_age_days"),
    *("rps", "skill_uniform", "standing", "relative_brier", "own_name", "settled", "anytime_low", "anytime_high"),
    *("runner_up", "contenders", "ece", "hit_rate", "option", "date", "probability", "outcome"),
    *("own_hit_rate", "weight", "adds", "intercept", "slope", "recalibrated"),
    *("wis", "level", "below", "above", "low", "high"),
    *("plain_rank", "beaten_by"),
]
_OPTIONS_AS_YES_NO = "Each option taken as a yes/no forecast. The scores of whole questions are in the choice_ rows."
_ONLY_RANGES = "There are no probabilities to score. The scores of the ranges are in the numeric_ rows."
Item = tuple[str, Mapping[str, Any]]


def as_csv(results: Results, view: View) -> str:
    rows = (map((_flat(item) | {"section": section}).get, COLUMNS) for section, item in _items(results, view))
    return with_commas([COLUMNS, *rows])


def open_as_csv(waiting: Sequence[ListedForecast], limits: str) -> str:
    """Return a row for each open forecast. Under a filter, a last column says which."""
    own = ["line", "question", "forecaster", "date", "probability"]
    own += ["low", "high"] if waiting and "low" in waiting[0] else []
    own += ["option"] if any(one["option"] for one in waiting) else []
    rows: list[Iterable[Any]] = [[*own, *(waiting[0]["markets"] if waiting else ()), "gap_to", "gap"]]
    rows += [[*map(one.get, own), *one["markets"].values(), *(widest_gap(one) or (None, None))] for one in waiting]
    if limits:
        rows = [[*rows[0], "filters"], *([*row, limits] for row in rows[1:])]
    return with_commas(rows)


def _items(results: Results, view: View) -> Iterator[Item]:
    """The rows of the report's own keys come first, and those of `choice` and `yes_no` have that before their name."""
    report = results.to_dict()
    no_score: list[Item] = [("overall", {"n": 0, "message": _ONLY_RANGES})]
    overall, *figures = _figures(report, results.top, view) if results.top else no_score
    if report["choice"] and results.top not in results.analyses:
        overall = "overall", {**overall[1], "message": _OPTIONS_AS_YES_NO}
    yield overall
    yield from (("doubt", {**doubt, "name": doubt["code"]}) for doubt in report["doubts"])
    yield "reading", {"message": results.read_back}
    for name, value in cast(dict[str, Any], report["filters"]).items():
        yield from (
            ("filter", {"name": name, "message": one}) for one in (value if isinstance(value, list) else [value])
        )
    yield from figures
    for key, part, analysis in (
        ("choice", report["choice"], results.choice or results.main),
        ("yes_no", report["yes_no"], results.main),
    ):
        yield from ((f"{key}_{section}", item) for section, item in (_figures(part, analysis, view) if part else ()))
    if report["numeric"] and results.ranges:
        yield from (
            (f"numeric_{section}", item) for section, item in _of_ranges(report["numeric"], results.ranges, view)
        )
    for analysis in results.analyses:
        if chosen := view.chosen_range(analysis, prefix_of(analysis, results), whole=True):
            yield from (("in_range", _listed(one) | {"message": group_name(chosen[0])}) for one in chosen[1])
        if analysis.has_sources_to_compare:
            yield from _side_by_side(analysis, replace(view, find=""), "choice_" * (analysis is results.choice))
        yield from (("open", _listed(one)) for one in analysis.all_open_forecasts)
    for holder, keys in cast(dict[str, list[str]], report["unmatched"]).items():
        yield from ((f"unmatched_{holder}", {"name": key}) for key in keys)
    yield from (("notice", {"name": one.code, "message": one.text}) for one in results.notices if not one.is_doubt)
    yield from (("problem", problem) for problem in report["problems"])


def _side_by_side(analysis: Analysis, view: View, prefix: str) -> Iterator[Item]:
    """Yield each last forecast followed by the prices that it met, in the order on the screen, and then the days."""
    from brierly.views.day_chart import scores_by_day  # Not needed for a record with one source.
    from brierly.views.question_table import QuestionTable

    questions = QuestionTable(analysis, view).in_order(MOST_LISTED)
    for one in analysis.by_question.listing(questions):
        row = {**one, "name": one["question"], "own_name": one["forecaster"]}
        yield f"{prefix}question", row
        for market, price in one["markets"].items():
            if price is not None:
                yield f"{prefix}question_market", {**row, "market": market, "probability": price, "brier": None}
    if (count := len(analysis.by_question.last)) > MOST_LISTED:
        message = f"The question rows hold the first {MOST_LISTED:,} of {count:,} last forecasts."
        yield f"{prefix}more_questions", {"n": count - MOST_LISTED, "message": message}
    if days := scores_by_day(analysis, view):
        for column, sources in (("own_name", days.forecasters), ("market", days.markets)):
            for name, scores in sources.items():
                for moment, count, value in zip(days.moments, days.questions.tolist(), scores.tolist(), strict=True):
                    if not math.isnan(value):
                        yield f"{prefix}day", {"date": iso_day(moment), "n": count, column: name, "brier": value}


def _listed(one: ListedForecast) -> dict[str, Any]:
    market, gap = widest_gap(one) or (None, None)
    return {**one, "name": one["question"], "own_name": one["forecaster"], "market": market, "difference": gap}


def _figures(report: YesNoJson | ChoiceJson, analysis: Analysis, view: View) -> Iterator[Item]:
    yield "overall", {**report, "message": f"{report['summary']} {report['summary_detail']}".strip()}
    if report["leader"]:
        yield "leader", {**report["leader"], "beaten_by": ", ".join(report["leader"]["beaten_by"])}
    people: dict[str, Mapping[str, Any]] = {one["name"]: one for one in report["forecasters"]}
    for entrant in analysis.leaderboard.in_order(view.order):
        yield "forecaster", _as_placed(people[entrant.standing["name"]], analysis, view)
    if report["crowd"]:
        yield "crowd", report["crowd"]
    if duel := analysis.duel_to_export(view.versus):
        yield "head_to_head", duel
    baselines: Any = report["baselines"]
    yield from (("baseline", one) for one in (baselines if isinstance(baselines, list) else baselines.values()))
    yield from (("market", one) for one in report["markets"])
    for market in report["markets"]:
        yield from (("lead_time", {**span, "market": market["name"]}) for span in market["by_lead_time"])
        if market["at_last"]:
            yield "at_last", market["at_last"]
        if market["blend"]:
            yield "blend", {**market["blend"], "name": market["name"]}
    if recalibration := cast(Recalibration | None, report.get("recalibration")):
        yield "recalibration", recalibration
    yield from (("advice", {"message": sentence}) for sentence in analysis.advice)
    yield from (("calibration", {**group, "name": group_name(group)}) for group in report["calibration"])
    yield from (("folded", {**level, "mean_forecast": level["confidence"]}) for level in analysis.folded or ())
    yield from (("period", one) for one in report["periods"])
    for period in report["periods"]:
        yield from (
            ("period_market", {**one, "name": period["name"], "market": one["name"]}) for one in period["markets"]
        )
    yield from (("group", one) for one in report["groups"])
    for group in report["groups"]:
        yield from (("group_market", {**one, "name": group["name"], "market": one["name"]}) for one in group["markets"])
    yield from _left_out(report)


def _of_ranges(report: NumericJson, analysis: Analysis, view: View) -> Iterator[Item]:
    yield "overall", {**report, "message": f"{report['summary']} {report['summary_detail']}".strip()}
    yield from (("coverage", one) for one in report["coverage"])
    if report["leader"]:
        yield "leader", {**report["leader"], "beaten_by": ", ".join(report["leader"]["beaten_by"])}
    order = {entrant.standing["name"]: at for at, entrant in enumerate(analysis.leaderboard.in_order(view.order))}
    for person in sorted(report["forecasters"], key=lambda one: order.get(one["name"], len(order))):
        yield "forecaster", _as_placed(person, analysis, view)
        yield from (("forecaster_coverage", {**one, "name": person["name"]}) for one in person["coverage"])
    if report["crowd"]:
        yield "crowd", {**report["crowd"], "wis": report["crowd"]["brier"], "brier": None}
    if report["wis"] is not None and (duel := analysis.duel_to_export(view.versus)):
        yield "head_to_head", duel
    yield from (("market", one) for one in report["markets"])
    yield from (("period", {**one, "observed": one["held"]}) for one in report["periods"])
    yield from (("group", {**one, "observed": one["held"]}) for one in report["groups"])
    yield from _left_out(report)


def _as_placed(person: Mapping[str, Any], analysis: Analysis, view: View) -> dict[str, Any]:
    """Return a forecaster's figures with the place on the leaderboard, as it is shown, for their `rank`."""
    order = analysis.leaderboard.order_for(view.order)
    return {**person, "rank": person.get(order), "plain_rank": person.get("rank")}


def _left_out(report: YesNoJson | ChoiceJson | NumericJson) -> Iterator[Item]:
    left_out = {**report["skipped"], **report["set_aside"]}
    yield from (("left_out", {"name": reason, "n": count}) for reason, count in left_out.items() if count)


def _flat(item: Mapping[str, Any]) -> dict[str, Any]:
    row = {**item, **item.get("decomposition", {})}
    row["interval_low"], row["interval_high"] = item.get("interval") or (None, None)
    row["anytime_low"], row["anytime_high"] = item.get("anytime_interval") or (None, None)
    row.setdefault("observed", item.get("base_rate"))
    if isinstance(row.get("skill"), dict):
        row |= {f"skill_{baseline}": value for baseline, value in row.pop("skill").items()}
        row["market"] = item["skill_market_name"]
    return row
