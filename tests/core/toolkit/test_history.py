"""A file that is held against an earlier version of itself."""

import pytest

import brierly
from predictions_samples import FILE, FORECAST, RESOLVED, TODAY

UPDATE = "- 2026-05-01 · person · 80%\n"
REWRITTEN = "rewritten-history"


def problems(text, previous):
    return [
        (one["code"], one["line"]) for one in brierly.check_predictions_md(text, TODAY, previous=previous)["problems"]
    ]


@pytest.mark.parametrize(
    ("previous", "text", "line"),
    [
        (FILE, FILE.replace("60%", "99%"), 15),
        (FILE, FILE.replace("deck is laid", "I knew it"), 15),
        (FILE, FILE.replace(FORECAST, ""), 6),
        (FILE, FILE.replace(FORECAST, f"<!--\n{FORECAST}-->\n"), 6),
        (FILE, FILE.replace("person", "rival"), 6),
        (FILE, FILE.replace("2026-05-01 ·", "2026-05-02 ·"), 6),
        (FILE, FILE[: FILE.index("# Will")], 1),
        (FILE, FILE + "- 2026-04-30 · Al · 90%\n", 16),
        (FILE, FILE.replace("to traffic", "to anyone"), 9),
        (FILE, FILE.replace("2026-06-30", "2026-07-30"), 10),
        (FILE.replace("30\n- r", "30:\n  - to cars\n- r"), FILE.replace("30\n- r", "30:\n  - to bikes\n- r"), 9),
        (FILE + UPDATE, FILE.replace(FORECAST, UPDATE + FORECAST), 16),
        (RESOLVED, RESOLVED + "- 2026-05-02 · Al · 99%\n", 17),
    ],
)
def test_rewritten_history_is_an_error_on_its_line(previous, text, line):
    assert problems(text, previous) == [(REWRITTEN, line)]


def test_a_new_question_cannot_come_with_an_old_forecast():
    assert problems(FILE, "---\npredictions: 1\nupdated: 2026-05-02\n---\n") == [
        ("updated-moved-back", 3),
        (REWRITTEN, 15),
    ]


@pytest.mark.parametrize(
    ("previous", "text"),
    [
        (FILE, FILE + UPDATE),
        (FILE, RESOLVED + "- 2026-05-02 · Al · 90%\n"),
        (FILE, FILE.replace("· person · 60% ·", "|  Person | 0.6 |").replace("\n", "\r\n")),
        (FILE, FILE.replace("in June?", "by July?") + "\n## Notes\n\nMore.\n"),
        (FILE, FILE.replace("id: bridge", "id: footbridge\n- tags: city")),
        (FILE.replace("- id: bridge\n", ""), FILE.replace("- id: bridge\n", "").replace("bridge", "footbridge")),
        (FILE.replace(FORECAST, ""), FILE.replace("to traffic", "to anyone")),
        (FILE.replace(FORECAST, ""), FILE[: FILE.index("# Will")]),
        ("", FILE),
        (
            FILE.replace("updated: 2026", "updated: 2027"),
            FILE.replace("05-01\n", "05-02\n") + "- 2026-05-02 · Al · 9%\n",
        ),
    ],
)
def test_an_honest_edit_passes(previous, text):
    assert problems(text, previous) == []


@pytest.mark.parametrize(
    "text", [RESOLVED.replace("outcome: yes", "outcome: no"), FILE, FILE.replace(": open", ": void")]
)
def test_a_changed_outcome_is_a_warning(text):
    checked = brierly.check_predictions_md(text, TODAY, previous=RESOLVED)
    assert (checked["valid"], [one["code"] for one in checked["problems"]]) == (True, ["changed-outcome"])
