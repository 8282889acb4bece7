"""The PREDICTIONS.md file: parse, check and edit it, and its settings."""
