"""Typed lines to cells."""
