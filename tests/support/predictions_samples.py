"""A small valid PREDICTIONS.md file, and ways to vary it."""

import brierly

TODAY = "2026-05-02"
FORECAST = "- 2026-05-01 · person · 60% · deck is laid\n"
FILE = f"""---
predictions: 1
updated: 2026-05-01
---

# Will the bridge open in June?

- id: bridge
- resolves: yes if it opens to traffic by June 30
- resolve_by: 2026-06-30
- status: open

## Forecasts

{FORECAST}"""
RESOLVED = FILE.replace("status: open", "status: resolved\n- outcome: yes")


def check(text, today=TODAY, **settings):
    return brierly.check_predictions_md(text, today, settings=settings)


def codes(text, today=TODAY, **settings):
    return [problem["code"] for problem in check(text, today, **settings)["problems"]]
