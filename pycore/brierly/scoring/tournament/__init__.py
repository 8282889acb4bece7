"""Several forecasters on shared questions."""
