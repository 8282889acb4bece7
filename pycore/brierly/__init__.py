"""Brierly tells you how good your yes/no probability forecasts are."""
