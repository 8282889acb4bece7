"""A selection and its scores, put together under the names of the input: see `analysis.Analysis`."""
