"""The text part of a short report: as much as fits in a few kilobytes, the weightiest first."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

MOST_BYTES = 3900
_NOTE = "Figures are rounded, and lists are cut. The structured result has every key."
_OF_THE_REPORT = ("summary", "summary_detail", "doubts", "problem_count", "filters")
_MAIN_FIGURES = ("n", "questions", "brier", "wis", "rps", "interval", "log_score", "skill", "skipped", "coverage")
_ON_THE_READING = ("reading", "problems", "notices")
_TABLES = ("leader", "markets", "forecasters", "calibration")
_OF_AN_ITEM = {
    "doubts": ("code", "message", "answers"),
    "answers": ("label", "options"),
    "reading": ("summary",),
    "notices": ("message",),
    "leader": ("name", "runner_up", "verdict", "settled", "beaten_by"),
    "markets": ("name", "n", "brier", "own_brier", "skill", "verdict", "settled"),
    "forecasters": ("name", "standing", "n", "brier", "wis"),
    "calibration": ("low", "high", "n", "hits"),
    "coverage": ("level", "n", "hits", "verdict"),
}
_MOST_ITEMS = {"doubts": 1, "answers": 5, "problems": 3, "notices": 4}
_LONGEST_SENTENCE = 500


def digest(report: Mapping[str, Any]) -> str:
    """Return some of the report's keys as JSON, under their own names. A list keeps as many items as fit."""
    kept: dict[str, Any] = {"note": _NOTE}
    for kind, key, value in _by_weight(report):
        holder = kept.setdefault(kind, {}) if kind else kept
        holder[key] = _slimmed(key, value)
        while len(_written(kept).encode()) > MOST_BYTES and key in holder:
            if isinstance(holder[key], list) and len(holder[key]) > 1 and key != "interval":
                holder[key].pop()
            else:
                del holder[key]
    return _written(kept)


def _by_weight(report: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Yield each value with its key, after the key of the kind of question that holds it, if one does."""
    # Beside questions with several options, the top level takes each option as a question, which would mislead.
    kinds = [kind for kind in ("yes_no", "choice", "numeric") if report[kind]]
    kinds = kinds if report["choice"] or not report["n"] else ["", *kinds]
    for keys, holders in ((_OF_THE_REPORT, [""]), (_MAIN_FIGURES, kinds), (_ON_THE_READING, [""]), (_TABLES, kinds)):
        for key in keys:
            for kind in holders:
                if (value := (report[kind] if kind else report).get(key)) not in (None, [], {}):
                    yield kind, key, value


def _slimmed(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_slimmed(key, item) for item in value[: _MOST_ITEMS.get(key)]]
    if isinstance(value, Mapping):
        # The options of an answer are to be sent back, so they stay exactly as they are.
        names = [name for name in _OF_AN_ITEM.get(key, value) if value.get(name) is not None]
        return {name: value[name] if name == "options" else _slimmed(name, value[name]) for name in names}
    if isinstance(value, str) and len(value) > _LONGEST_SENTENCE:
        return value[: _LONGEST_SENTENCE - 1] + "…"
    return float(f"{value:.4g}") if isinstance(value, float) else value


def _written(kept: Mapping[str, Any]) -> str:
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
