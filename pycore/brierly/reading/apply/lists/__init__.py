"""These modules read the lines of a typed list by the list's pattern."""
