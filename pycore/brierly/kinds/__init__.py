"""Each kind of question is an object that says how its forecasts are scored, pooled, diagnosed and spoken of."""
