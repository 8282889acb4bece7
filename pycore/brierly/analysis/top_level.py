"""The report's top-level keys were released for yes/no forecasts alone. This adapter keeps that meaning for any record.

They cover the yes/no rows, and an option's own row is one. With no such rows, each option is a yes/no forecast.
"""

from dataclasses import replace

from brierly.kinds.kind import Kind
from brierly.kinds.yes_no import YES_NO
from brierly.model.record import ByKind, Record, Rows


def top_level_record(record: Record, main: Kind) -> Record:
    """Return the yes/no forecasts that the top level covers. `main` is the record's first kind that has a score.

    The forecasts that it leaves out are counted in `not_binary`.
    """
    if record.has_option_rows:
        ranges = sum(len(rows) for kind, rows in record.by_kind.rows.items() if kind.key == "numeric")
        return replace(all_as_yes_no(record), not_binary=record.not_binary + ranges)
    left_out = sum(len(rows) for kind, rows in record.by_kind.rows.items() if kind is not main)
    own = replace(record.narrowed(main), not_binary=record.not_binary + left_out)

    def adapted(by_kind: ByKind) -> ByKind:
        return ByKind({YES_NO: main.statements(by_kind.rows[main])}, by_kind.everything)

    return replace(
        own, by_kind=adapted(own.by_kind), with_other_dates=own.with_other_dates and adapted(own.with_other_dates)
    )


def all_as_yes_no(record: Record) -> Record:
    """Return the record with its yes/no forecasts and each option of its other forecasts together, as one kind."""
    other = record.with_other_dates
    return replace(
        record,
        by_kind=ByKind.of(YES_NO, yes_no_rows(record.by_kind)),
        with_other_dates=other and ByKind.of(YES_NO, yes_no_rows(other)),
    )


def yes_no_rows(by_kind: ByKind) -> Rows:
    """Return a row for each yes/no forecast and for each option that was offered, in the order of the input."""
    by_kind = by_kind.without_ranges or by_kind
    if by_kind.option_rows is not None:
        return by_kind.option_rows
    if by_kind.everything.options is None:
        return by_kind.everything
    from brierly.kinds.options import OPTIONS  # Not needed for the first score of a yes/no list.

    return OPTIONS.statements(by_kind.everything)
