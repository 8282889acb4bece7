"""These modules guess how a sheet is laid out: its separator, its header, or the pattern of a typed list."""
