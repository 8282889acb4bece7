"""A sheet as a table, under a layout that is given."""

from brierly.reading.apply.layout.body import body_of
from brierly.reading.apply.layout.delimited import delimited_table, text_body
from brierly.reading.apply.layout.header import TopRows, head_of
from brierly.reading.apply.layout.text import mark_of, prepared
from brierly.reading.apply.layout.totals import without_bare_total
from brierly.reading.apply.lists.answer_list import answer_table
from brierly.reading.apply.lists.typed_list import list_table, read_list
from brierly.reading.formats.markup import unwrapped
from brierly.reading.formats.sheet import GridSheet, Sheet
from brierly.reading.formats.splitting import split
from brierly.reading.formats.table import Table, unique_names
from brierly.reading.recipe.layout import Layout


def table_of(sheet: Sheet, layout: Layout) -> Table:
    """Return the sheet's rows under their column names."""
    if isinstance(sheet, Table):
        return sheet
    if isinstance(sheet, GridSheet):
        return _grid_table(sheet, layout)
    text = unwrapped(sheet.text) if layout.is_wrapped else sheet.text
    if layout.format == "typed list":
        return list_table(read_list(text, layout), layout)
    if layout.format == "answer list":
        return answer_table(text, layout.starts_with_outcome)
    if layout.format == "range list":
        from brierly.reading.apply.lists.ranges import range_table  # Not needed for other layouts.

        return range_table(text, layout.commas_separate)
    source = split(prepared(text, layout), mark_of(layout))
    return delimited_table(source, text_body(source, layout), layout, sheet.form)


def _grid_table(sheet: GridSheet, layout: Layout) -> Table:
    body = body_of(sheet.grid, head_of(TopRows(sheet.grid), layout))
    names = unique_names(body.names, max(len(body.names), int(body.grid.width.max(initial=0))))
    rows = without_bare_total(body.grid, body.remarks)
    return Table(names, rows, bool(body.names), sheet.form, notices=body.remarks.notices, about=sheet.about)
