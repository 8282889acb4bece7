"""What forecasts are once read, and the shapes of options and results."""
