"""Read ForecastBench's JSON files: forecast sets, joined to a resolution set and to any question set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import Contents
from brierly.reading.formats.naming import DAY_IN_A_NAME
from brierly.reading.formats.table import Table
from brierly.reading.platforms.cells import Sheets
from brierly.reading.source import Source

_MARKET_SOURCES = ("manifold", "metaculus", "polymarket", "infer", "kalshi")
# The field that tells each of the three files from the others.
_TELLING_FIELD: dict[Contents, str] = {
    "forecasts": "forecast",
    "answers": "resolved_to",
    "prices": "freeze_datetime_value",
}
_HEADER_BY_ROLE = {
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
# The tables of a round, by what they hold and then by the name of their file.
Files = dict[Contents, dict[str, Table]]


def recognise(sheets: Sheets) -> Source | None:
    """Return the joined round, or None if the input is not from ForecastBench. Part of a round is refused."""
    tables = {name: make() for name, make in sheets.items() if name.lower().endswith(".json") or len(sheets) == 1}
    files = {holds: _tables_with(field, tables) for holds, field in _TELLING_FIELD.items()}
    if files["forecasts"] and files["answers"]:
        return _joined(files)
    is_part_of_a_round = any(files.values()) and all(map(_due_date, tables.values()))
    if is_part_of_a_round and not any("outcome" in table.names for table in tables.values()):
        code, missing = ("no-outcome", "resolution") if files["forecasts"] else ("no-forecasts", "forecast")
        remedy = (
            "Open the forecast set and the resolution set together, and the question set too for the markets’ prices."
        )
        raise BrierlyError(code, f"This is part of a ForecastBench round, with no {missing} set.", remedy)
    return None


def _tables_with(field: str, tables: dict[str, Table]) -> dict[str, Table]:
    needed = {"id", "source", field}
    return {name: table for name, table in tables.items() if table.form == "JSON" and needed <= set(table.names)}


def _rows(table: Table, *fields: str) -> Iterator[Row]:
    """Yield each row with the fields that identify its question, and with those of these fields that the table has."""
    present = [field for field in ("id", "source", "direction", *fields) if field in table.names]
    cells_by_field = []
    for field in present:
        column = table.column(table.names.index(field))
        cells_by_field.append([column.texts[code] for code in column.codes.tolist()])
    for cells in zip(*cells_by_field, strict=True):
        yield dict(zip(present, cells, strict=True))


def _key(row: Row) -> Key:
    """Return what tells this row's question from all others: its source, id, direction and day.

    Only a combination has a direction. A market resolves once and so needs no day; any other question is asked for
    several.
    """
    day = "" if row["source"] in _MARKET_SOURCES else row.get("resolution_date", "")[:10]
    return row["source"], row["id"], row.get("direction", ""), day


def _joined(files: Files) -> Source:
    """Return a row for each forecast, with its resolution and with what the question set says of its question."""
    rounds = {_due_date(table) for holds in ("forecasts", "prices") for table in files[holds].values()}
    # A file that names no round belongs to the only one that the others name.
    only_round = max(rounds) if len(rounds - {""}) == 1 else ""

    def question_key(row: Row, table: Table) -> Key:
        return _due_date(table) or only_round, row["source"], row["id"]

    resolutions: dict[Key, Row] = {}
    for table in files["answers"].values():
        for row in _rows(table, "resolution_date", "resolved", "resolved_to"):
            if row.get("resolved", "").lower() == "true":
                row["round"] = _due_date(table)
                resolutions[row["round"], *_key(row)] = resolutions["", *_key(row)] = row
    questions = {}
    for table in files["prices"].values():
        for row in _rows(table, "question", "freeze_datetime_value"):
            questions[question_key(row, table)] = row
    rows, file_names = [], []
    for (file_name, table), model in zip(files["forecasts"].items(), _model_names(files), strict=True):
        for row in _rows(table, "resolution_date", "forecast", "user_id", "imputed"):
            question, resolution = questions.get(question_key(row, table), {}), _resolution(row, table, resolutions)
            rows.append(_cells_by_role(row, question, resolution, table) | {"forecaster": row.get("user_id") or model})
            file_names.append(file_name)
    return _source(rows, file_names, files)


def _due_date(table: Table) -> str:
    """Return the day that names the file's round. A question set is called after it, as in `2024-07-21-llm.json`."""
    question_set = table.about.get("question_set") or table.about.get("question-set", "")
    day = DAY_IN_A_NAME.search(question_set)
    return table.about.get("forecast_due_date") or ("-".join(day.groups()) if day else "")


def _resolution(row: Row, table: Table, resolutions: dict[Key, Row]) -> Row:
    """A market has one result in any round. Other questions compare with their value on the round's due date."""
    due = _due_date(table)
    in_any_round = resolutions.get(("", *_key(row)), {})
    holds_in_any_round = row["source"] in _MARKET_SOURCES or not due or not in_any_round.get("round")
    return resolutions.get((due, *_key(row)), in_any_round if holds_in_any_round else {})


def _model_names(files: Files) -> list[str]:
    """Return each forecast set's model, with its organisation where another has entered the same model."""
    entries = [(one.about.get("model", ""), one.about.get("organization", "")) for one in files["forecasts"].values()]
    entrants = Counter(model for model, _ in set(entries))
    return [f"{model} ({who})" if entrants[model] > 1 and who else model for model, who in entries]


def _cells_by_role(row: Row, question: Row, resolution: Row, table: Table) -> Row:
    key = _key(row)
    source, question_id, _, day = key
    title = question.get("question", f"{source} {question_id}").replace("{resolution_date}", day)
    due = _due_date(table)
    # A market that closed before the forecasts were due is still scored, but has no lead time.
    closed = resolution.get("resolution_date", day)
    return {
        "question": " ".join(filter(None, (*key, due if day else ""))),
        "cluster": f"{source} {question_id}",
        "title": title.replace("{forecast_due_date}", due),
        "group": source,
        "probability": "" if row.get("imputed", "").lower() == "true" else row["forecast"],
        "outcome": resolution.get("resolved_to", ""),
        "market": question.get("freeze_datetime_value", "") if source in _MARKET_SOURCES else "",
        "date": due,
        "resolution_date": closed if closed >= due else "",
    }


def _source(rows: Sequence[Row], file_names: Sequence[str], files: Files) -> Source:
    """Return the rows as a table, without the optional columns that are empty. `file_names` has one for each row."""
    roles = [role for role in _HEADER_BY_ROLE if role in ("probability", "outcome") or any(row[role] for row in rows)]
    columns = [Column.from_texts(row[role] for row in rows) for role in roles]
    lines = np.concatenate([table.grid.lines for table in files["forecasts"].values()])
    table = Table.of_columns([_HEADER_BY_ROLE[role] for role in roles], columns, lines, "ForecastBench round")
    remarks = Remarks()
    waiting = counted(sum(not row["outcome"] for row in rows), "forecast")
    text = f"This is a ForecastBench round. Only resolved questions count, which leaves {waiting} open."
    leaderboard = "Its own leaderboard leaves out open markets and combinations, and adjusts for difficulty"
    remarks.notice("platform", f"{text} {leaderboard}, so its figures differ.")
    made_of = {name: holds for holds, tables in files.items() for name in tables}
    table = replace(table, file=Column.from_texts(file_names))
    indexes = {role: [index] for index, role in enumerate(roles)}
    return Source(table, indexes, is_described=True, platform="ForecastBench", remarks=remarks, made_of=made_of)
