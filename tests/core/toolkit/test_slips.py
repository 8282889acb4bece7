"""What looks like a question, a field or a forecast counts, or is reported."""

from datetime import date

import pytest

from brierly import BrierlyError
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


LATER = "- 2026-05-02 · Al · 10%\n"
FIELDS = "- resolves: so\n- resolve_by: 2026-07-01\n"


@pytest.mark.parametrize("notes", ["", "\n## Notes\n\nSee the minutes.\n"])
@pytest.mark.parametrize(
    "second",
    [
        f"## The train is late\n\n## Forecasts\n\n{LATER}",
        f"## The train is late\n\nIt often is.\n\n### Background\n\n### Forecasts\n\n{LATER}",
        f"## The train is late\n\n{FIELDS}\n## Forecasts\n\n{LATER}",
        f"### The train is late\n\n- status: resolved\n- outcome: no\n\n{LATER}",
        f"**The train is late**\n\n## Forecasts\n\n{LATER}",
        f"The train is late\n---\n\n{FIELDS}\n## Forecasts\n\n{LATER}",
        f"#The train is late\n\n{FIELDS}\n## Forecasts\n\n{LATER}",
        f"## Forecasts\n\n{LATER}",
    ],
)
def test_a_second_question_is_known_by_its_structure_whatever_its_title(notes, second):
    above = f"{RESOLVED}{notes}\n"
    checked = check(above + second)
    assert [(one["code"], one["line"]) for one in checked["problems"]] == [
        ("misplaced-question", above.count("\n") + 1)
    ]
    assert checked["scores"]["brier"] == pytest.approx(0.16)


def test_a_title_with_forecasts_and_no_fields_is_never_passed_in_silence():
    assert codes(f"{FILE}\n**Will it snow?**\n\n{LATER}") == ["misplaced-question"]
    assert codes(f"{FILE}\n### The office moves by February\n\n{LATER}") == ["bad-heading"]
    assert check(f"{FILE}\n## Notes\n\nTheir ticket:\n\n- id: 4432\n- status: open\n")["valid"]


def test_each_question_under_a_document_s_title_is_reported():
    text = FILE[: FILE.index("# Will")] + "# My predictions\n"
    text += "".join(f"\n## Thing {number}\n\n{FIELDS}\n### Forecasts\n\n{LATER}" for number in range(3))
    assert [one["line"] for one in check(text)["problems"] if one["code"] == "misplaced-question"] == [8, 17, 26]


@pytest.mark.parametrize(
    "text",
    [
        FILE + f"\n### June\n\n{LATER}",
        FILE + "\n## Notes\n\n- resolves: cars\n- tags: ours\n",
        FILE + "\n## Notes\n\n### Forecasts\n\nOthers say less.\n",
        FILE + "\n## Notes\n\n- resolves: I take this to mean cars\n",
        FILE + "\n## Notes\n\nA title\n=======\n\n```\n<<<<<<< an example\n```\n",
        FILE.replace("- id: bridge", "#1 on the council's list.\n\n> ## From the paper\n\n- id: bridge"),
        FILE.replace("## Forecasts", "## Background\n\nIt is nearly done.\n\n## Forecasts"),
        FILE.replace("- status: open", "\nA remark.\n\n- status: open\n- tags: city"),
    ],
)
def test_sub_headings_and_notes_are_no_second_question(text):
    assert codes(text) == []


@pytest.mark.parametrize(
    ("old", "ours", "theirs", "line"),
    [(FORECAST, FORECAST, LATER, 15), ("updated: 2026-05-01\n", "updated: 2026-05-01\n", "updated: 2026-05-02\n", 3)],
)
def test_a_conflict_is_one_error_and_takes_no_edit(old, ours, theirs, line):
    text = FILE.replace(old, f"<<<<<<< HEAD\n{ours}||||||| base\n=======\n{theirs}>>>>>>> other\n")
    assert [(one["code"], one["line"]) for one in check(text)["problems"]] == [("conflict-markers", line)]
    with pytest.raises(BrierlyError, match="conflict"):
        Editor(text, date(2026, 5, 2))


def test_letter_case_makes_no_rival():
    checked = check(RESOLVED + "- 2026-05-02 · Person · 90%\n")
    assert [(one["forecaster"], one["probability"]) for one in checked["questions"][0]["latest"]] == [("person", 0.9)]
    assert checked["scores"]["leader"] is None


def test_a_question_closes_at_the_end_of_its_day():
    text = RESOLVED.replace("2026-06-30", "2026-05-10") + "- 2026-05-06 · person · 100%\n"
    assert check(text, "2026-05-11", repeats="time-weighted")["scores"]["brier"] == pytest.approx(0.16 * 5 / 10)
