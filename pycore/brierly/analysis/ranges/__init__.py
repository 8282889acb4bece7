"""The analysis of ranges, which leads with coverage and compares forecasters on the same levels."""
