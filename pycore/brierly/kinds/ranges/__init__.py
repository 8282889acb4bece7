"""Forecasts of a number, as quantiles: their loss, how much of it could be chance, and their coverage."""
