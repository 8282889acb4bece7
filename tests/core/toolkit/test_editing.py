import difflib
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brierly import BrierlyError
from brierly.predictions.edit import Editor
from predictions_samples import FILE, FORECAST, RESOLVED, check

DAY = date(2026, 5, 2)
SECOND = "\n# Another?\n\nProse.  \n\n* resolves: so\n* resolve_by: 2026-07-01\n* colour:  red\n\n## Notes\n\n\tx\n"
LAYOUTS = [
    FILE,
    FILE + SECOND,
    FILE.rstrip(),
    FILE.replace(FORECAST, "") + SECOND.lstrip(),
    FILE.split("## Forecasts")[0].rstrip() + SECOND,
    FILE.replace("- status: open\n", "").replace("\n- ", "\n+   ") + "  more reason\n\n\n",
    FILE.replace("updated: 2026-05-01\n", "owner: me\n").replace("status: open", "Status: Open\n- outcome:"),
]
files = st.builds(
    lambda mark, layout, end: mark + layout.replace("\n", end),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(LAYOUTS),
    st.sampled_from(["\n", "\r\n"]),
)
TRICKS = [
    "\n",
    "\r",
    "\u2028",
    "\x85",
    "# Q",
    " #",
    "- status: void",
    "- outcome: no",
    FORECAST,
    "```",
    "<!--",
    "·",
    "|",
    "---",
]
hostile = st.lists(st.one_of(st.sampled_from(TRICKS), st.text(max_size=4)), max_size=6).map(
    lambda parts: "x" + "".join(parts)
)


def removed_lines(before, after):
    lines = (
        text.splitlines(keepends=True)
        for text in (before if before.endswith("\n") else before + after[len(after.rstrip()) :], after)
    )
    return [line[2:].split(":")[0].strip("-+* ").lower() for line in difflib.ndiff(*lines) if line.startswith("- ")]


@given(files, st.sampled_from(["new", "forecast", "yes", "void"]))
def test_an_edit_leaves_every_other_byte_alone(text, edit):
    editor = Editor(text, DAY)
    if edit == "new":
        after = editor.new("Will it snow?", "yes if it snows", "2026-12-01").text
    else:
        after = (editor.forecast("bridge", 70, "a") if edit == "forecast" else editor.resolve("bridge", edit)).text
    assert set(removed_lines(text, after)) <= {"updated"} | (
        {"status", "outcome"} if edit in ("yes", "void") else set()
    )
    assert "updated: 2026-05-02" in after
    assert after.count("\r\n") == (after.count("\n") if "\r" in text else 0)
    result = check(after)
    assert result["problems"] == []
    bridge = result["questions"][0]
    assert bridge["status"] == {"yes": "resolved", "void": "void"}.get(edit, "open")
    assert bridge["resolved_on"] == ("2026-05-02" if edit in ("yes", "void") else None)
    assert [one["probability"] for one in bridge["latest"] if one["forecaster"] == "a"] == [0.7] * (edit == "forecast")


@settings(max_examples=60)
@given(hostile, hostile, hostile)
def test_a_title_or_reason_cannot_create_a_field_a_forecast_or_a_question(title, rule, reason):
    edited = Editor(FILE, DAY).new(title, rule, "2026-12-01", tags=reason)
    bridge, added = check(Editor(edited.text, DAY).forecast(edited.id, "30%", "me", reason).text)["questions"]
    assert bridge == check(FILE)["questions"][0]
    assert (added["status"], added["outcome"], added["other_fields"]) == ("open", None, {})
    assert [(one["forecaster"], one["probability"]) for one in added["history"]] == [("me", 0.3)]


def test_text_is_kept_and_probabilities_are_written_as_percents():
    edited = Editor("", DAY).new("Will we ship C #", "yes\nif so", "2026-12-01", base_rate="1 in 200")
    text = Editor(edited.text, DAY).forecast(edited.id, 0.07, "me", "a | b · c").text
    assert text.endswith("- base_rate: 0.5%\n\n## Forecasts\n\n- 2026-05-02 · me · 7% · a | b · c\n")
    [question] = check(text)["questions"]
    assert (question["title"], question["latest"][0]["reason"]) == ("Will we ship C #", "a | b · c")
    assert Editor(text, DAY).new("Will we ship C #", "again", "2027-01-01").id == "will-we-ship-c-2"


@pytest.mark.parametrize(
    ("text", "edit", "code"),
    [
        (RESOLVED, lambda editor: editor.forecast("bridge", 0.5, "a"), "closed-question"),
        (RESOLVED, lambda editor: editor.resolve("bridge", "no"), "closed-question"),
        (FILE, lambda editor: editor.forecast("tunnel", 0.5, "a"), "unknown-question"),
        (FILE, lambda editor: editor.forecast("bridge", 0.5, "a · 99%"), "bad-forecaster"),
        (FILE, lambda editor: editor.forecast("bridge", 120, "a"), "bad-probability"),
        (FILE, lambda editor: editor.forecast("bridge", 0.5, "a", date="2026-05-01 · b"), "bad-date"),
        (FILE, lambda editor: editor.new("Again?", "so", "2026-12-01", id="bridge"), "duplicate-id"),
        (FILE + "\n```\n", lambda editor: editor.new("Hidden?", "so", "2026-12-01"), "hidden-text"),
        (FILE.replace(": 1", ": 2"), lambda editor: editor.resolve("bridge", "no"), "unsupported-version"),
    ],
)
def test_refusals(text, edit, code):
    with pytest.raises(BrierlyError) as refusal:
        edit(Editor(text, DAY))
    assert refusal.value.code == code
