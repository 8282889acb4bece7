"""These modules hold what the kinds that state probabilities share: the Brier score's algebra, and calibration."""
