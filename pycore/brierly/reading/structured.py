"""Input whose meaning is known: arrays, lists of forecasts, and PREDICTIONS.md files. Nothing in it is guessed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats
from brierly.model.column import Column
from brierly.model.record import PREDICTIONS_FORM
from brierly.model.roles import ROLES
from brierly.reading.doubts.results import is_plainly_plausible
from brierly.reading.formats.table import Broken, Table
from brierly.reading.source import Source

if TYPE_CHECKING:
    from brierly.predictions.check import Checked

_MANY = 1000
_PREDICTIONS_COLUMNS = {
    "title": "Question",
    "question": "Number",
    "forecaster": "Who",
    "date": "Date",
    "probability": "Probability",
    "outcome": "Outcome",
    "resolution_date": "Closes",
    "group": "Tags",
}


def from_sequences(given: Sequence[tuple[str, str, Any]], form: str = "Python", lines: Sequence[int] = ()) -> Source:
    """Each sequence comes after its role and its name. Rows are numbered from 1 unless they have lines."""
    columns = [_column(role, name, values) for role, name, values in given]
    count = len(columns[0].codes)
    roles: dict[str, list[int]] = {}
    for index, (role, name, _) in enumerate(given):
        if len(columns[index].codes) != count:
            cause = f"There are {count:,} probabilities but {len(columns[index].codes):,} values in {name}."
            raise BrierlyError("unequal-lengths", cause, "Give one of each for every forecast, with None for a gap.")
        roles.setdefault(role, []).append(index)
    numbers = np.array(lines) if lines else np.arange(1, count + 1)
    return Source(Table.of_columns([name for _, name, _ in given], columns, numbers, form), roles, is_described=True)


def clean_arrays(probabilities: Any, outcomes: Any) -> tuple[Floats, Floats] | None:
    """Copies of many numbers that need no reading: probabilities from 0 to 1, and outcomes of 0 or 1."""
    p, y = _numbers(probabilities), _numbers(outcomes)
    if p is None or y is None or p.dtype != np.float64 or not len(p) == len(y) >= _MANY:
        return None
    if not (p.min() >= 0 and p.max() <= 1 and ((y == 0) | (y == 1)).all()):
        return None
    p, y = p + 0.0, y.astype(np.float64)
    return (p, y) if is_plainly_plausible(p, y) else None


def _numbers(values: Any) -> NDArray[Any] | None:
    is_list = type(values) in (list, tuple) and set(map(type, values)) in ({float}, {int}, {bool}, {float, int})
    array = np.asarray(values) if is_list or _is_plain_array(values) else None
    return array if array is not None and array.ndim == 1 and array.dtype.kind in "fiub" else None


def _is_plain_array(values: Any) -> bool:
    return isinstance(getattr(values, "dtype", None), np.dtype) and not hasattr(values, "_mask")


def from_items(items: Sequence[Mapping[str, Any]]) -> Source:
    """Each item holds one forecast under the names of the roles."""
    roles = dict.fromkeys(["probability", "outcome", *(role for item in items for role in item)])
    return from_sequences([(role, role, [item.get(role) for item in items]) for role in roles], "list")


def from_predictions(file: "Checked") -> Source:
    """Every error is a problem of the report, whether or not it costs a forecast."""
    rows: list[tuple[int, str, list[Any]]] = []
    for number, question in enumerate(file.questions, 1):
        named = [question.section.title, number]
        outcome = question.outcome or ("void" if question.status == "void" else "")
        closed = [outcome, question.closes, "; ".join(question.tags)]
        flaw = f"Not scored, since the question on line {question.section.line} has an error."
        for one in question.forecasts:
            cells = [*named, one.forecaster, one.moment, one.probability, *closed]
            rows.append((one.line, "" if question.status else flaw, cells))
        rows += [(bad["line"], bad["message"], [*named, None, None, None, *closed]) for bad in question.unreadable]
    if not rows:
        cause = "This PREDICTIONS.md file holds no forecasts yet."
        raise BrierlyError("no-forecasts", cause, "Add some under “## Forecasts”.")
    lines, flaws, cells_by_row = zip(*sorted(rows, key=lambda row: row[0]), strict=True)
    given = zip(_PREDICTIONS_COLUMNS, _PREDICTIONS_COLUMNS.values(), zip(*cells_by_row, strict=True), strict=True)
    source = from_sequences(list(given), PREDICTIONS_FORM, lines)
    table = replace(source.table, broken=Broken(np.flatnonzero(list(map(bool, flaws))), flaws.__getitem__))
    others = [
        (None, problem["line"], problem["message"]) for problem in file.errors if problem["code"] != "bad-forecast"
    ]
    remarks = Remarks()
    remarks.report(len(others), others)
    return replace(source, table=table, remarks=remarks, repeats=file.settings["repeats"])


def _column(role: str, name: str, values: Any) -> Column:
    is_flat = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if not is_flat or isinstance(values, str | bytes | Mapping | set):
        cause = f"{name} is a {type(values).__name__}, not a flat sequence."
        raise BrierlyError("bad-argument", cause, "Give a list, a one-dimensional array or a Series.")
    if ROLES[role].is_label:
        return Column.from_texts("" if value is None else str(value).strip() for value in values)
    return Column.from_values(np.asarray(values) if _is_plain_array(values) else list(values))
