"""These modules list the words that headers and cells are recognised by."""
