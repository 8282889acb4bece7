"""Arrays in, numbers out: no text and no I/O. p is a forecast, y its outcome, m a baseline's forecast."""
