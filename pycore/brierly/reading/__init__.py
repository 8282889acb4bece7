"""Bytes to a `Record`: see `reader.read`."""
