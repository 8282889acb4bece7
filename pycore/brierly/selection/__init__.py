"""From a `Record` to the forecasts that count: see `select.select`."""
