"""These modules guess whether a table's questions have several options, and where those stand."""
