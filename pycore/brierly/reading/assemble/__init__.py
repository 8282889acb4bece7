"""These modules join the typed values of every table into one record."""
