"""What one value says: a probability, odds, an outcome or a date."""
