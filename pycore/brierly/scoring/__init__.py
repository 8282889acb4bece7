"""These modules work out intervals, verdicts and standings from losses, weights and clusters, beside bare formulas."""
