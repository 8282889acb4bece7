"""Several tables to one record.

`kinds` says what each holds, and `keys` on which values two of them meet. Forecasts get their `answers` as columns, are
`stacked`, and are read as any one table is. Price `histories` are then hung on the questions. `gather` runs it all.
"""
