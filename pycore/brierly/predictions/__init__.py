"""The PREDICTIONS.md file: parse, check, score and edit it; its settings, and the skill that teaches it."""
