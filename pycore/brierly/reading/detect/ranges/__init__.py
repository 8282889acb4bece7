"""Whether a table or a list holds ranges, and which columns or lines give them."""
