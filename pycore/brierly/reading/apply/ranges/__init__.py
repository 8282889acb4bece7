"""Ranges and quantiles in cells, to numbers with their levels."""
