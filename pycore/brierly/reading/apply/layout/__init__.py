"""These modules cut a sheet into a header and rows, as its layout says."""
