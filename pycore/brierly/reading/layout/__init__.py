"""Cells to a table: titles, the header and totals are told from the forecasts."""
