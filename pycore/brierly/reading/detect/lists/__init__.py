"""These modules guess whether a text is a typed list, and what its lines have in common."""
