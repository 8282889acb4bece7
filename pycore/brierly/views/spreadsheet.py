"""The report as one CSV table at full precision. The first column says what each row is."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from brierly.analysis.listings import widest_gap
from brierly.analysis.results import Results
from brierly.model.shapes import ChoiceJson, ListedForecast, YesNoJson
from brierly.views.tables import group_name

COLUMNS = [
    *("section", "name", "rank", "n", "brier", "interval_low", "interval_high", "log_score"),
    *("skill_base_rate", "skill_coin_flip", "skill_market", "miscalibration", "discrimination", "uncertainty", "auc"),
    *("adjusted_brier", "adjusted_rank", "own_brier", "skill", "difference", "verdict"),
    *("hits", "mean_forecast", "observed", "line", "message", "file", "market", "price_age_days"),
    *("rps", "skill_uniform"),
]
Item = tuple[str, Mapping[str, Any]]


def as_csv(results: Results) -> str:
    rows = (map((_flat(item) | {"section": section}).get, COLUMNS) for section, item in _items(results))
    return _written([COLUMNS, *rows])


def open_as_csv(waiting: Sequence[ListedForecast]) -> str:
    own = ["line", "question", "forecaster", "date", "probability"]
    own += ["option"] if any(one["option"] for one in waiting) else []
    rows: list[Iterable[Any]] = [[*own, *(waiting[0]["markets"] if waiting else ()), "gap_to", "gap"]]
    rows += [[*map(one.get, own), *one["markets"].values(), *(widest_gap(one) or (None, None))] for one in waiting]
    return _written(rows)


def _written(rows: Iterable[Iterable[Any]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\r\n")
    writer.writerows([_as_text(value) if isinstance(value, str) else value for value in row] for row in rows)
    return output.getvalue()


def _items(results: Results) -> Iterator[Item]:
    """The rows of the report's own keys come first, and those of `choice` and `yes_no` have that before their name."""
    report = results.to_dict()
    overall, *figures = _figures(report)
    yield overall
    yield from (("doubt", {**doubt, "name": doubt["code"]}) for doubt in report["doubts"])
    yield "reading", {"message": results.read_back}
    yield from figures
    for key, part in (("choice", report["choice"]), ("yes_no", report["yes_no"])):
        yield from ((f"{key}_{section}", item) for section, item in (_figures(part) if part else ()))
    for kind, keys in cast(dict[str, list[str]], report["unmatched"]).items():
        yield from ((f"unmatched_{kind}", {"name": key}) for key in keys)
    yield from (("notice", {"name": one.code, "message": one.text}) for one in results.notices if not one.is_doubt)
    yield from (("problem", problem) for problem in report["problems"])


def _figures(report: YesNoJson | ChoiceJson) -> Iterator[Item]:
    yield "overall", {**report, "message": report["summary"]}
    yield from (("forecaster", one) for one in report["forecasters"])
    if report["crowd"]:
        yield "crowd", report["crowd"]
    if report["head_to_head"]:
        yield "head_to_head", report["head_to_head"]
    baselines: Any = report["baselines"]
    yield from (("baseline", one) for one in (baselines if isinstance(baselines, list) else baselines.values()))
    yield from (("market", one) for one in report["markets"])
    for market in report["markets"]:
        yield from (("lead_time", {**span, "market": market["name"]}) for span in market["by_lead_time"])
    yield from (("calibration", {**group, "name": group_name(group)}) for group in report["calibration"])
    yield from (("period", one) for one in report["periods"])
    yield from (("group", one) for one in report["groups"])
    for group in report["groups"]:
        yield from (("group_market", {**one, "name": group["name"], "market": one["name"]}) for one in group["markets"])
    left_out = {**report["skipped"], **report["set_aside"]}
    yield from (("left_out", {"name": reason, "n": count}) for reason, count in left_out.items() if count)


def _flat(item: Mapping[str, Any]) -> dict[str, Any]:
    row = {**item, **item.get("decomposition", {})}
    row["interval_low"], row["interval_high"] = item.get("interval") or (None, None)
    row.setdefault("observed", item.get("base_rate"))
    if isinstance(row.get("skill"), dict):
        row |= {f"skill_{baseline}": value for baseline, value in row.pop("skill").items()}
    return row


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r")) else text
