"""The role of each column, and its values."""
