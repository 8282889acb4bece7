"""Questions on which one of several options happens.

A forecast is one row (a `spread`: `column_sets` or `list_cells`), or has a row for each option (`option_rows`).
Either reader gives a row for each option, and `regroup` checks, scales and completes each forecast's rows.
"""
