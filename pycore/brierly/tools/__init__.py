"""Arithmetic on the user's own numbers: odds, pooling and Bayes' rule."""
