"""The user's options as they apply to one table: those for its file, the rows to keep, and the meanings of values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from brierly.base.arguments import check
from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, names, quoted
from brierly.model.options import FILE_OPTIONS, ReadOptions
from brierly.model.roles import USER_ROLES
from brierly.reading.apply.rows import checksum_of
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import LeftOut, RowFilter

_CONFINED = re.compile(r"(.*?):([a-z_-]+)=(.*)", re.S)


def options_by_file(options: ReadOptions, files: Sequence[str]) -> dict[str, ReadOptions]:
    """Return the options for each file: those for all, changed by any that were given for that file alone."""
    found = dict.fromkeys(files, options)
    for words in options.in_file:
        file, name, value = _confined_option(words, files)
        found[file] = _with_option(found[file], options, name, value)
    return found


def _confined_option(words: str, files: Sequence[str]) -> tuple[str, str, Any]:
    """A file's name may itself hold a colon, so the known names are tried, the longest first."""
    for file in sorted((file for file in files if words.startswith(f"{file}:")), key=len, reverse=True):
        name, sign, text = words[len(file) + 1 :].partition("=")
        if sign and (argument := FILE_OPTIONS.get(name.replace("-", "_"))):
            hint = argument.hint.item or argument.hint
            from brierly.notation.values import from_text  # Not needed for the first score.

            return file, argument.name, check(from_text(text, hint), hint, f"{name} for {quoted(file)}")
    if (parts := _CONFINED.fullmatch(words)) and parts[1] not in files:
        raise BrierlyError("unknown-file", f"No file is named {quoted(parts[1])}.", f"Use {names(files, 'or')}.")
    options = listing([name.replace("_", "-") for name in FILE_OPTIONS], "or", most=40)
    remedy = f"Write it like {files[0]}:scale=percent, with {options}."
    raise BrierlyError("bad-argument", f"{quoted(words)} does not give one file an option.", remedy)


def _with_option(own: ReadOptions, shared: ReadOptions, name: str, value: Any) -> ReadOptions:
    """A file's own columns for a role replace those for all files. Other lists grow."""
    if name in USER_ROLES:
        earlier = own.columns.get(name, ())
        is_added = USER_ROLES[name].takes_several and earlier is not shared.columns.get(name)
        return replace(own, columns={**own.columns, name: [*earlier, value] if is_added else [value]})
    changed: dict[str, Any] = {name: [*getattr(own, name), value] if FILE_OPTIONS[name].hint.item else value}
    return replace(own, **changed)


def meanings_in(means: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Return each value with what it stands for, from words such as `0=draw`."""
    pairs = {}
    for words in means:
        value, sign, outcome = words.partition("=")
        if not sign:
            cause = f"{quoted(words)} does not say what a value means."
            raise BrierlyError("bad-argument", cause, "Write it like 0=draw.")
        pairs[value.strip()] = outcome.strip()
    return tuple(pairs.items())


def range_level_in(options: ReadOptions) -> float | None:
    """Return the level that the user gave for the ranges, from 0 to 1, or None."""
    if options.range_level is None:
        return None
    from brierly.notation.levels import level_in_cell  # Not needed without ranges.

    if not (level := level_in_cell(options.range_level)) > 0:
        cause = f"{quoted(options.range_level)} does not say how sure a range is."
        raise BrierlyError("bad-argument", cause, "Write it like 90%.")
    return level


def matches_in(matches: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Return the pairs of names in words such as `A=B`. A name may hold an equals sign, so each cut is a pair."""
    return tuple((match[:at], match[at + 1 :]) for match in matches for at, mark in enumerate(match) if mark == "=")


def row_filters(conditions: Sequence[str], tables: Sequence[Table]) -> tuple[RowFilter, ...]:
    """Return a filter for each column that the conditions name. Values given for one column are alternatives."""
    values: dict[str, list[str]] = {}
    for condition in conditions:
        column, value = _condition(condition, tables)
        values.setdefault(column, []).append(value)
    return tuple(RowFilter(column=column, values=tuple(wanted)) for column, wanted in values.items())


def _condition(condition: str, tables: Sequence[Table]) -> tuple[str, str]:
    """A name or a value may itself hold an equals sign."""
    for sign in re.finditer("=", condition):
        asked, value = condition[: sign.start()], condition[sign.end() :].strip()
        holders = [(table, index) for table in tables if (index := table.named(asked)) is not None]
        if not holders:
            continue
        name = holders[0][0].names[holders[0][1]]
        held = {text for table, index in holders for text in table.column(index).texts}
        if value.casefold() in map(str.casefold, held):
            return name, value
        cause = f"No row has {quoted(value)} in {quoted(name)}."
        raise BrierlyError("unknown-value", cause, f"Use {names(sorted(filter(None, held)), 'or')}.")
    columns = list(dict.fromkeys(name for table in tables for name in table.names))
    cause = f"{quoted(condition)} does not name a column and a value."
    raise BrierlyError("unknown-column", cause, f"Write it like {columns[0]}=…, with {names(columns, 'or')}.")


def lines_left_out(table: Table, lines: Sequence[int]) -> tuple[LeftOut, ...]:
    """Return the rows on these lines, each with the checksum that finds it again."""
    if not lines:
        return ()
    rows = np.flatnonzero(np.isin(table.grid.lines, [line for line in lines if abs(line) < 2**31])).tolist()
    firsts = {(table.file and table.file.at(row), int(table.grid.lines[row])): row for row in reversed(rows)}
    return tuple(LeftOut(line=line, checksum=checksum_of(table, row)) for (_, line), row in reversed(firsts.items()))
