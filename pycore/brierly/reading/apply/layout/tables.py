"""A sheet as a table, under a layout that is given."""

from brierly.model.options import ReadOptions
from brierly.reading.formats.sheet import Sheet
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout


def table_of(sheet: Sheet, layout: Layout) -> Table:
    """Return the sheet's rows under their column names."""
    from brierly.reading.detect.layout.tables import detect_table

    return detect_table(sheet, ReadOptions(), True)[1]
