"""What looks like a question, a field or a forecast counts, or is reported."""

from datetime import date

import pytest

from brierly.predictions.edit import Editor
from predictions_samples import FILE, FORECAST, RESOLVED, check, codes

SECOND = "\n{} Will it snow?\n\n- resolves: so\n- resolve_by: 2026-07-01\n\n## Forecasts\n\n- 2026-05-02 · Al · 10%\n"


@pytest.mark.parametrize("mark", ["##", "###", "", "> #"])
def test_forecasts_under_a_misheaded_question_are_not_scored_against_the_one_above(mark):
    checked = check(RESOLVED + SECOND.format(mark))
    assert [(one["code"], one["line"]) for one in checked["problems"]] == [("misplaced-question", 18)]
    assert not checked["valid"]
    assert [one["probability"] for one in checked["questions"][0]["history"]] == [0.6]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (FILE.replace("- status: open", "\nstatus: resolved"), "misplaced-field"),
        (FILE + "\n## Notes\n\n" + FORECAST, "misplaced-forecast"),
        (FILE.replace("## Forecasts", "##Forecasts"), "bad-heading"),
        (FILE.replace("- id: bridge", "- base_rat: 40%"), "unknown-field"),
        (FILE.replace("- 2026-05-01", "- 2026-05-09"), "future-forecast"),
        (RESOLVED.replace("- id: bridge", "- resolved_on: 2062-05-01"), "future-resolution"),
    ],
)
def test_a_slip_is_named(text, code):
    assert code in codes(text)


def test_notes_are_free_text():
    assert codes(FILE + "\n## Notes\n\nStatus: waiting for the vote\n\n### Will they vote?\n\nIn May.\n") == []


def test_a_deep_list_hides_nothing():
    deep = "\n## Notes\n\n" + "".join(f"{'  ' * depth}- deeper\n" for depth in range(120))
    assert len(check(FILE + deep + SECOND.format("#"))["questions"]) == 2


def test_reopening_takes_back_a_resolution():
    day = date(2026, 5, 1)
    assert Editor(Editor(FILE, day).resolve("bridge", "yes").text, day).reopen("bridge").text == FILE
