"""ForecastBench's JSON files: forecast sets, joined to a resolution set and to any question set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import Kind
from brierly.reading.formats.table import Table
from brierly.reading.platforms.cells import Sheets
from brierly.reading.source import Source

_MARKETS = ("manifold", "metaculus", "polymarket", "infer")
_FIELDS: dict[Kind, str] = {"forecasts": "forecast", "answers": "resolved_to", "prices": "freeze_datetime_value"}
_COLUMNS = {
    "question": "Source, id and resolution date",
    "cluster": "Source and id",
    "title": "question",
    "group": "source",
    "forecaster": "Forecaster",
    "probability": "forecast",
    "outcome": "resolved_to",
    "market": "Market",
    "date": "forecast_due_date",
    "resolution_date": "resolution_date",
}
Row = dict[str, str]
Key = tuple[str, ...]


def recognise(sheets: Sheets) -> Source | None:
    tables = {name: make() for name, make in sheets.items() if name.lower().endswith(".json") or len(sheets) == 1}
    files = {
        kind: {
            name: table
            for name, table in tables.items()
            if table.form == "JSON" and {"id", "source", field} <= {*table.names}
        }
        for kind, field in _FIELDS.items()
    }
    if files["forecasts"] and files["answers"]:
        return _joined(files)
    is_half = any(files.values()) and all("forecast_due_date" in table.about for table in tables.values())
    if is_half and not any("outcome" in table.names for table in tables.values()):
        cause = (
            f"This is part of a ForecastBench round, with no {'resolution' if files['forecasts'] else 'forecast'} set."
        )
        remedy = (
            "Open the forecast set and the resolution set together, and the question set too for the markets’ prices."
        )
        raise BrierlyError("no-outcome" if files["forecasts"] else "no-forecasts", cause, remedy)
    return None


def _rows(table: Table, *names: str) -> Iterator[Row]:
    columns = {
        name: table.column(table.names.index(name))
        for name in ("id", "source", "direction", *names)
        if name in table.names
    }
    cells = [[column.texts[code] for code in column.codes.tolist()] for column in columns.values()]
    return (dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True))


def _key(row: Row) -> Key:
    """A market resolves once. Any other question is asked for several dates. A combination has a direction."""
    day = "" if row["source"] in _MARKETS else row.get("resolution_date", "")[:10]
    return row["source"], row["id"], row.get("direction", ""), day


def _joined(files: dict[Kind, dict[str, Table]]) -> Source:
    resolved = {
        _key(row): row
        for table in files["answers"].values()
        for row in _rows(table, "resolution_date", "resolved", "resolved_to")
        if row.get("resolved", "").lower() == "true"
    }
    questions = {
        (_round(table) if len(files["prices"]) > 1 else "", row["source"], row["id"]): row
        for table in files["prices"].values()
        for row in _rows(table, "question", "freeze_datetime_value")
    }
    rows, names = [], []
    for name, table in files["forecasts"].items():
        for row in _rows(table, "resolution_date", "forecast", "user_id"):
            question = questions.get((_round(table) if len(files["prices"]) > 1 else "", row["source"], row["id"]), {})
            rows.append(_cells(row, question, resolved.get(_key(row), {}), table))
            names.append(name)
    return _source(rows, names, files)


def _round(table: Table) -> str:
    return table.about.get("forecast_due_date", "")


def _cells(row: Row, question: Row, answer: Row, table: Table) -> Row:
    source, question_id, _, day = key = _key(row)
    title = question.get("question", f"{source} {question_id}").replace("{resolution_date}", day)
    due = _round(table)
    # A market that closed before the forecasts were due is still scored, but has no lead time.
    closed = answer.get("resolution_date", day)
    return {
        "question": " ".join(filter(None, (*key, due if day else ""))),
        "cluster": f"{source} {question_id}",
        "title": title.replace("{forecast_due_date}", due),
        "group": source,
        "forecaster": row.get("user_id") or table.about.get("model", ""),
        "probability": row["forecast"],
        "outcome": answer.get("resolved_to", ""),
        "market": question.get("freeze_datetime_value", "") if source in _MARKETS else "",
        "date": due,
        "resolution_date": closed if closed >= due else "",
    }


def _source(rows: Sequence[Row], names: Sequence[str], files: dict[Kind, dict[str, Table]]) -> Source:
    roles = [role for role in _COLUMNS if role in ("probability", "outcome") or any(row[role] for row in rows)]
    columns = [Column.from_texts(row[role] for row in rows) for role in roles]
    lines = np.concatenate([table.grid.lines for table in files["forecasts"].values()])
    table = Table.of_columns([_COLUMNS[role] for role in roles], columns, lines, "ForecastBench round")
    remarks = Remarks()
    waiting = counted(sum(not row["outcome"] for row in rows), "forecast")
    text = f"This is a ForecastBench round. Only resolved questions count, which leaves {waiting} open."
    remarks.notice(
        "platform", f"{text} ForecastBench scores open markets against their latest price, so its figures differ."
    )
    made_of = {name: kind for kind, tables in files.items() for name in tables}
    table = replace(table, file=Column.from_texts(names))
    places = {role: [at] for at, role in enumerate(roles)}
    return Source(table, places, is_described=True, platform="ForecastBench", remarks=remarks, made_of=made_of)
