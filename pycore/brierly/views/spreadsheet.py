"""The report as one CSV table at full precision. The first column says what each row is."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any

from brierly.analysis.report import Analysis
from brierly.views.tables import group_name

COLUMNS = [
    *("section", "name", "rank", "n", "brier", "interval_low", "interval_high", "log_score"),
    *("skill_base_rate", "skill_coin_flip", "skill_market", "miscalibration", "discrimination", "uncertainty", "auc"),
    *("adjusted_brier", "adjusted_rank", "own_brier", "skill", "difference", "verdict"),
    *("hits", "mean_forecast", "observed", "line", "message"),
]


def as_csv(analysis: Analysis) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\r\n")
    writer.writerow(COLUMNS)
    for section, item in _items(analysis):
        row = _flat(item) | {"section": section}
        writer.writerow([_as_text(value) if isinstance(value, str) else value for value in map(row.get, COLUMNS)])
    return output.getvalue()


def _items(analysis: Analysis) -> Iterator[tuple[str, Mapping[str, Any]]]:
    report = analysis.to_dict()
    yield "overall", {**report, "message": report["summary"]}
    yield from (("doubt", {**doubt, "name": doubt["code"]}) for doubt in report["doubts"])
    yield "reading", {"message": analysis.read_back}
    yield from (("forecaster", one) for one in report["forecasters"])
    if report["crowd"]:
        yield "crowd", report["crowd"]
    if report["head_to_head"]:
        yield "head_to_head", report["head_to_head"]
    yield from (("baseline", one) for one in (report["baselines"]["base_rate"], report["baselines"]["coin_flip"]))
    yield from (("market", one) for one in report["markets"])
    yield from (("calibration", {**group, "name": group_name(group)}) for group in report["calibration"])
    yield from (("period", one) for one in report["periods"])
    yield from (("group", one) for one in report["groups"])
    yield from (("left_out", {"name": reason, "n": count}) for reason, count in analysis.left_out.items() if count)
    yield from (("notice", {"name": one.code, "message": one.text}) for one in analysis.notices if not one.is_doubt)
    yield from (("problem", problem) for problem in report["problems"])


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
