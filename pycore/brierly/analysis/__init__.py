"""Which forecasts count, and the sections and sentences of their report."""
