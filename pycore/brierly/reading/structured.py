"""Read input whose meaning is known, with no guessing: arrays, lists of forecasts, and PREDICTIONS.md files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats
from brierly.model.column import Column
from brierly.model.record import PREDICTIONS_FORM
from brierly.model.roles import RANGE_ROLES, ROLES
from brierly.reading.doubts.results import is_plainly_plausible
from brierly.reading.formats.table import Broken, Table
from brierly.reading.source import Source

if TYPE_CHECKING:
    from brierly.predictions.check import Checked

_MIN_ROWS_TO_SKIP_READING = 1000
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
    """Return a table with a column for each (role, name, values). Its rows are numbered from 1 unless given `lines`."""
    columns = [_column(role, name, values) for role, name, values in given]
    count = len(columns[0].codes)
    roles: dict[str, list[int]] = {}
    for index, (role, name, _) in enumerate(given):
        if len(columns[index].codes) != count:
            cause = f"There are {count:,} forecasts but {len(columns[index].codes):,} values in {name}."
            raise BrierlyError("unequal-lengths", cause, "Give one of each for every forecast, with None for a gap.")
        roles.setdefault(role, []).append(index)
    numbers = np.array(lines) if lines else np.arange(1, count + 1)
    return Source(Table.of_columns([name for _, name, _ in given], columns, numbers, form), roles, is_described=True)


def clean_arrays(probabilities: Any, outcomes: Any) -> tuple[Floats, Floats] | None:
    """Return copies of long arrays that need no reading, or None if they must be read like any other input.

    They need none if every probability is from 0 to 1, every outcome is 0 or 1, and no doubt would be raised.
    """
    p, y = _as_numeric_array(probabilities), _as_numeric_array(outcomes)
    if p is None or y is None or p.dtype != np.float64:
        return None
    if len(p) != len(y) or len(p) < _MIN_ROWS_TO_SKIP_READING:
        return None
    if not (p.min() >= 0 and p.max() <= 1 and ((y == 0) | (y == 1)).all()):
        return None
    # Adding zero makes a copy, and turns −0 into 0.
    p, y = p + 0.0, y.astype(np.float64)
    could_be_hindsight = p[0] == y[0] and np.array_equal(p, y)
    return (p, y) if is_plainly_plausible(p, y) and not could_be_hindsight else None


def _as_numeric_array(values: Any) -> NDArray[Any] | None:
    """Return the values as a flat array of floats, integers or booleans, or None if they are anything else."""
    is_a_list = type(values) in (list, tuple) and set(map(type, values)) in ({float}, {int}, {bool}, {float, int})
    if not is_a_list and not _is_plain_array(values):
        return None
    array = np.asarray(values)
    return array if array.ndim == 1 and array.dtype.kind in "fiub" else None


def _is_plain_array(values: Any) -> bool:
    """Return whether the values are an array or a Series with a NumPy type and no mask."""
    return isinstance(getattr(values, "dtype", None), np.dtype) and not hasattr(values, "_mask")


def from_items(items: Sequence[Mapping[str, Any]]) -> Source:
    """Return a table with a row for each item, which holds one forecast under the names of the roles."""
    given = dict.fromkeys(role for item in items for role in item)
    has_ranges = not given.keys().isdisjoint(RANGE_ROLES)
    for number, item in enumerate(items, 1):
        if ("probability" in item) == has_ranges:
            cause = f"Forecast {number} has {'a probability among ranges' if has_ranges else 'no probability'}."
            raise BrierlyError("bad-argument", cause, "Give each a probability, or each a low, a high and a level.")
    roles = dict.fromkeys([*([] if has_ranges else ["probability"]), "outcome", *given])
    sequences = []
    for role in roles:
        sequences.append((role, role, [item.get(role) for item in items]))
    return from_sequences(sequences, "list")


class _PredictionRow(NamedTuple):
    """One forecast, with its cells in the order of `_PREDICTIONS_COLUMNS`. `flaw` says why it is not scored, if so."""

    line: int
    flaw: str
    cells: list[Any]
    deadline: date | None


def from_predictions(file: "Checked") -> Source:
    """Return a table of the file's forecasts. Every error becomes a problem, whether or not it costs a forecast."""
    rows = sorted(_prediction_rows(file), key=lambda row: row.line)
    if not rows:
        cause = "This PREDICTIONS.md file holds no forecasts yet."
        raise BrierlyError("no-forecasts", cause, "Add some under “## Forecasts”.")
    lines, flaws, cells_by_row, deadlines = zip(*rows, strict=True)
    cells_by_column = zip(*cells_by_row, strict=True)
    sequences = [
        (role, name, cells) for (role, name), cells in zip(_PREDICTIONS_COLUMNS.items(), cells_by_column, strict=True)
    ]
    source = from_sequences(sequences, PREDICTIONS_FORM, lines)
    flawed_rows = np.flatnonzero([bool(flaw) for flaw in flaws])
    table = replace(source.table, broken=Broken(flawed_rows, flaws.__getitem__))
    # A bad forecast is a flawed row already.
    other_errors = [(None, error["line"], error["message"]) for error in file.errors if error["code"] != "bad-forecast"]
    remarks = Remarks()
    remarks.report(len(other_errors), other_errors)
    source = replace(source, deadlines={"resolve_by": Column.from_values(deadlines)})
    return replace(source, table=table, remarks=remarks, repeats=file.settings["repeats"])


def _prediction_rows(file: "Checked") -> Iterator[_PredictionRow]:
    """Yield a row for each forecast in the file, those that could not be read included."""
    for number, question in enumerate(file.questions, 1):
        outcome = question.outcome or ("void" if question.status == "void" else "")
        before = [question.section.title, number]
        after = [outcome, question.closes, "; ".join(question.tags)]
        flaw = (
            "" if question.status else f"Not scored, since the question on line {question.section.line} has an error."
        )
        for forecast in question.forecasts:
            cells = [*before, forecast.forecaster, forecast.moment, forecast.probability, *after]
            yield _PredictionRow(forecast.line, flaw, cells, question.resolve_by)
        for error in question.unreadable:
            yield _PredictionRow(error["line"], error["message"], [*before, None, None, None, *after], None)


def _column(role: str, name: str, values: Any) -> Column:
    is_flat = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if not is_flat or isinstance(values, str | bytes | Mapping | set):
        cause = f"{name} is a {type(values).__name__}, not a flat sequence."
        raise BrierlyError("bad-argument", cause, "Give a list, a one-dimensional array or a Series.")
    if ROLES[role].is_label:
        return Column.from_texts("" if value is None else str(value).strip() for value in values)
    return Column.from_values(np.asarray(values) if _is_plain_array(values) else list(values))
