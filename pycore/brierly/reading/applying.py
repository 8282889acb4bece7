"""A recipe and its tables, to a record. Whether the recipe was detected or saved, the same steps run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base.errors import BrierlyError, known_name
from brierly.base.phrases import counted, names
from brierly.base.remarks import Notice, Remarks
from brierly.model.column import Column
from brierly.model.record import Record
from brierly.reading.apply.copies import counted_once
from brierly.reading.apply.deadlines import with_deadlines
from brierly.reading.apply.labels import with_made_columns
from brierly.reading.apply.rows import rows_left_out, wanted_rows, without_headings
from brierly.reading.apply.tables import apply_recipe
from brierly.reading.assemble.counted_twice import doubt_double_counts
from brierly.reading.assemble.keys import link_on
from brierly.reading.assemble.records import Joined, assemble, join_answers
from brierly.reading.describe import Opened, describe
from brierly.reading.formats.stacking import about_files
from brierly.reading.formats.table import Table
from brierly.reading.read_back import read_back
from brierly.reading.recipe.compact import compacted
from brierly.reading.recipe.stored import recipe_to_json
from brierly.reading.recipe.types import ROW_KEY, Join, MadeColumn, Recipe, TableRecipe
from brierly.reading.source import Source

PLAIN_FORM = "Put one forecast on each line: the probability, then the outcome, as in “70%, yes”."
ROW_NUMBERS = MadeColumn(name=ROW_KEY, how="row-number")


@dataclass(frozen=True, eq=False)
class Applied:
    """The forecasts with their answers, and the tables that they were read from, by the places of their recipes.

    `filtered` counts the forecasts on the rows that the recipe leaves out.
    """

    joined: Joined
    tables: Mapping[int, Table]
    filtered: int
    skipped_lines: Sequence[int]


def apply_and_join(recipe: Recipe, sources: Mapping[int, Source], remarks: Remarks) -> Applied:
    """Return the typed forecasts with their answers. `sources` holds each table by its index in `recipe.tables`."""
    require_forecasts([source for place, source in sources.items() if recipe.tables[place].holds == "forecasts"])
    used = {place: source for place, source in sources.items() if recipe.tables[place].holds != "unused"}
    keyed = {place: _with_key_columns(source.table, place, recipe) for place, source in used.items()}
    tables, parts, said, filtered = {}, {}, {}, 0
    skipped_lines: set[int] = set()
    for place, source in used.items():
        own, said[place] = recipe.tables[place], Remarks()
        whole = _with_borrowed_columns(place, keyed, recipe)
        whole = with_made_columns(whole, [one for one in own.made if one.of])
        whole = whole.with_columns(source.deadlines) if source.deadlines else whole
        whole = _only_quantiles(whole, own, said[place])
        is_skipped = rows_left_out(whole, own.left_out)
        skipped_lines.update(whole.grid.lines[is_skipped].tolist())
        table = whole.take(wanted_rows(whole, own.where, is_skipped, said[place]))
        if own.holds == "forecasts":
            table = counted_once(table, own) if own.count_once else table
            filtered += _forecasts_left_out(whole, table, own)
            table = table if source.is_described else _without_headings(table, own, said[place])
            _point_out_forecaster_columns(own, said[place])
        tables[place] = table
        parts[place] = apply_recipe(table, own, _key_names(place, recipe), said[place])
        if own.holds != "prices":
            parts[place] = with_deadlines(parts[place], table, own, recipe.only_due)
    _require_deadlines(recipe.only_due, list(tables.values()))
    _take_in_sources(list(used.values()), remarks)
    take_in_by_table([(recipe.tables[place], one) for place, one in said.items()], remarks)
    joined = join_answers(parts, used, recipe, remarks)
    doubted = [(one.recipe, Remarks()) for one in joined.stack.tables]
    for resolved, (_, doubts) in zip(joined.stack.tables, doubted, strict=True):
        if not used[resolved.place].logs_updates:
            doubt_double_counts(tables[resolved.place], resolved, doubts)
    take_in_by_table(doubted, remarks)
    return Applied(joined, tables, filtered, sorted(skipped_lines))


def record_of(applied: Applied, recipe: Recipe, opened: Opened, remarks: Remarks) -> Record:
    """Return the record, with a description of how it was read."""
    scales = {place: parts.scales for place, parts in applied.joined.parts.items()}
    reading = describe(recipe, applied.joined.sources, applied.tables, scales, opened)
    record = assemble(applied.joined, recipe, reading, applied.filtered, remarks)
    reading = replace(
        record.reading,
        summary=read_back(
            recipe, record.reading, [*record.market_forecasters, *record.histories, *record.current_markets]
        ),
        recipe=recipe_to_json(compacted(recipe)),
        where=[
            f"{one.column}={value}"
            for one in dict.fromkeys(row for table in recipe.tables for row in table.where)
            for value in one.values
        ],
        skipped_lines=applied.skipped_lines,
    )
    return replace(record, reading=reading)


def require_forecasts(sources: Sequence[Source]) -> None:
    if any(len(source.table.grid) for source in sources):
        return
    if any(source.not_binary for source in sources):
        cause = "All the forecasts are on numeric or date questions, and the export has no percentiles for them."
        raise BrierlyError("no-forecasts", cause, PLAIN_FORM)
    raise BrierlyError("no-forecasts", "There are no forecasts to read.", PLAIN_FORM)


def take_in_by_table(said: Sequence[tuple[TableRecipe, Remarks]], remarks: Remarks) -> None:
    """Add what was said of each table, once. A notice names its files unless it holds for all the forecasts."""
    forecast_tables = sum(recipe.holds == "forecasts" for recipe, _ in said)
    notices: dict[tuple[str, str], tuple[Notice, list[TableRecipe]]] = {}
    for recipe, own in said:
        remarks.report(own.problem_count, ((one["file"], one["line"], one["message"]) for one in own.problems))
        for notice in own.notices:
            notices.setdefault((notice.code, notice.text), (notice, []))[1].append(recipe)
    for notice, recipes in notices.values():
        about_forecasts = sum(recipe.holds == "forecasts" for recipe in recipes)
        is_for_some = 0 < about_forecasts < forecast_tables or all(recipe.holds == "prices" for recipe in recipes)
        files = [name for recipe in recipes for name in recipe.files]
        remarks.notices.append(about_files(notice, files) if is_for_some else notice)


def _only_quantiles(table: Table, recipe: TableRecipe, remarks: Remarks) -> Table:
    if (types := recipe.column("output_type")) is None:
        return table
    from brierly.reading.apply.ranges.quantile_rows import only_quantiles  # Not needed without ranges.

    return only_quantiles(table, types.name, remarks)


def _forecasts_left_out(whole: Table, kept: Table, recipe: TableRecipe) -> int:
    if kept is whole or not recipe.has_quantile_rows:
        return (len(whole.grid) - len(kept.grid)) * len(recipe.forecasters)
    from brierly.reading.apply.ranges.quantile_rows import forecast_numbers  # Not needed without ranges.

    return len(forecast_numbers(whole, recipe)[1]) - len(forecast_numbers(kept, recipe)[1])


def _require_deadlines(named: Sequence[str], tables: Sequence[Table]) -> None:
    for name in named:
        known_name(
            name, list(dict.fromkeys(one for table in tables for one in table.names)), "only_due", "deadline column"
        )


def _take_in_sources(sources: Sequence[Source], remarks: Remarks) -> None:
    """What was said as the files were opened comes before all else."""
    notices = [notice for source in sources for notice in (*source.table.notices, *source.remarks.notices)]
    remarks.notices[:0] = {(notice.code, notice.text): notice for notice in notices}.values()
    for source in sources:
        problems = ((one["file"], one["line"], one["message"]) for one in source.remarks.problems)
        remarks.report(source.remarks.problem_count, problems)


def _with_key_columns(table: Table, place: int, recipe: Recipe) -> Table:
    """Return the table with the columns that are made from no other, since it may be joined on them."""
    made = [one for one in recipe.tables[place].made if not one.of]
    if any(join.by_row_order and place in (join.forecasts, join.other) for join in recipe.joins):
        made.append(ROW_NUMBERS)
    return with_made_columns(table, made)


def _with_borrowed_columns(place: int, tables: Mapping[int, Table], recipe: Recipe) -> Table:
    table = tables[place]
    for join in recipe.joins:
        if join.forecasts != place or join.other not in tables:
            continue
        other = tables[join.other]
        if join.by_row_order:
            _require_equal_lengths(table, other, recipe, join)
        if join.borrowed:
            own_keys = _key_cells(table, recipe.tables[place], [pair.own for pair in join.pairs])
            other_keys = _key_cells(other, recipe.tables[join.other], [pair.other for pair in join.pairs])
            link = link_on(join.pairs, own_keys, other_keys, recipe.matches)
            rows = link.for_each_forecast(link.first_rows(other.sound))
            table = table.with_columns({name: other.cells(of).picked(rows) for name, of in join.borrowed.items()})
    return table


def _key_cells(table: Table, recipe: TableRecipe, keys: Sequence[str]) -> dict[str, Column]:
    table = with_made_columns(table, [one for one in recipe.made if one.of and one.name in keys])
    return {name: table.cells(name) for name in keys}


def _require_equal_lengths(table: Table, other: Table, recipe: Recipe, join: Join) -> None:
    """One missing row would give every later forecast its neighbour's answer."""
    files = table.file or Column.of_one("", len(table.grid))
    uneven = np.flatnonzero(files.counts != len(other.grid))
    if len(uneven):
        own, theirs = names([files.texts[uneven[0]]]), names(recipe.tables[join.other].files)
        cause = f"{own} has {counted(int(files.counts[uneven[0]]), 'row')} and {theirs} has {len(other.grid):,}"
        remedy = "Give both the same rows, or a column that names each question."
        raise BrierlyError("unequal-lengths", f"{cause}, so they cannot be joined by their order.", remedy)


def _key_names(place: int, recipe: Recipe) -> list[str]:
    own = [pair.own for join in recipe.joins if join.forecasts == place for pair in join.pairs]
    return own + [pair.other for join in recipe.joins if join.other == place for pair in join.pairs]


def _without_headings(table: Table, recipe: TableRecipe, remarks: Remarks) -> Table:
    own = [one.columns[0] for one in recipe.options.in_role("probability")] if recipe.options else recipe.forecasters
    own = [column.name for column in recipe.range_columns] or own
    values = [*own, *(column.name for column in recipe.in_role("outcome")[:1])]
    return without_headings(table, [table.places[name] for name in values], remarks)


def _point_out_forecaster_columns(recipe: TableRecipe, remarks: Remarks) -> None:
    if len(recipe.forecasters) > 1:
        noun = "sets of columns" if recipe.options or recipe.range_columns else "columns"
        remarks.notice(
            "forecaster-columns", f"Each of the {noun} {names(recipe.forecasters)} was read as one forecaster."
        )
