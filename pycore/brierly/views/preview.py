"""The first forecasts as they were understood."""

import numpy as np

from brierly.base.numerals import probability
from brierly.model.parts import Status
from brierly.model.record import Record
from brierly.notation.dates import iso_day
from brierly.views.tables import TextTable

_MOST_ROWS = 6


def as_understood(record: Record) -> TextTable:
    everything = record.forecasts
    last_line = record.reading.first_lines[-1] if record.reading.first_lines else everything.line.max(initial=0)
    rows = np.flatnonzero(everything.line <= last_line)
    first = everything.take(rows[np.argsort(everything.line[rows], kind="stable")][:_MOST_ROWS])

    def shown(value: float) -> str:
        return probability(None if np.isnan(value) else float(value))

    cells = [
        [
            str(first.line[row]),
            first.title.at(row) if first.title else "",
            first.forecaster.at(row) if first.forecaster else "",
            iso_day(first.date.seconds[row]) if first.date and not np.isnan(first.date.seconds[row]) else "",
            shown(first.probability[row]),
            Status(first.status[row]).name.lower() if first.status[row] else "yes" if first.outcome[row] else "no",
            *(shown(prices[row]) for prices in first.markets.values()),
            "" if first.weight is None else f"{first.weight[row]:g}",
        ]
        for row in range(len(first))
    ]
    header = ["Line", "Question", "Forecaster", "Date", "Forecast", "Outcome", *first.markets, "Weight"]
    return TextTable("The first rows, as understood", header, cells, (1, 2), True).without_empty_columns()
