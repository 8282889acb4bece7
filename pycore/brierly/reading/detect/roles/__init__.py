"""These modules guess which role each column plays."""
