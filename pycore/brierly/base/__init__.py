"""Errors, remarks, phrases, arguments and JSON. No NumPy."""
