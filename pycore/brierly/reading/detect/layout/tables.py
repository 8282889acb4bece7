"""The layout that a sheet most likely has, and the table that it gives."""

from dataclasses import replace
from typing import cast

from brierly.model.options import ReadOptions, Separator
from brierly.reading.apply.layout.body import table_from_grid
from brierly.reading.apply.layout.text_table import table_from_text
from brierly.reading.formats.sheet import GridSheet, Sheet, TextSheet
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout


def detect_table(sheet: Sheet, options: ReadOptions, has_company: bool = False) -> tuple[Layout, Table]:
    """Return the sheet's likeliest layout, and the table under it. Beside other files, a list may be of answers."""
    if isinstance(sheet, TextSheet):
        table = table_from_text(sheet.text, sheet.form, options, has_company)
    elif isinstance(sheet, GridSheet):
        table = replace(table_from_grid(sheet.grid, sheet.form, options.header_row), about=sheet.about)
    else:
        return Layout(), sheet
    header = tuple(table.names) if table.has_header else ()
    return Layout(separator=cast(Separator, table.separator), header=header), table
