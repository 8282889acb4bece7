"""These modules make whole forecasts of the probabilities that were given to a question's options."""
