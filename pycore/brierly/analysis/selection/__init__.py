"""Which forecasts count, with what weight, and beside which prices."""
