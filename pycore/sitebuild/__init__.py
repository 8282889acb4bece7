"""The steps behind build.py. Not part of the wheel."""
