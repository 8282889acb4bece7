"""Exports that are read with no set-up."""
