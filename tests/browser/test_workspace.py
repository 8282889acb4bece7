"""The workspace changes what it is asked to, and no other byte."""

import random

import pytest
from playwright.sync_api import expect

from page_actions import download, open_file, submit
from predictions_samples import FILE, FORECAST

ENCODINGS = [(name, "") for name in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")] + [
    (name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
]
LINE_ENDS = [["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"], ["\r", "\r\n"], ["\r", "\n", "\r\n"]]
NOTES = "\n## Notes\n\nThe café’s owner says “déjà vu” – again.  \n\n\n\tIndented, and no more.\n"
PLACE_CARET = """(area, line) => {
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.split("\\n", line).join("\\n").length;
}"""


def opened(app, content, name="mine.md"):
    app.click("[data-view=workspace]")
    # The new name is the sign that the file has arrived, so it must not be there already.
    expect(app.locator("#predictions-name")).not_to_have_text(name)
    open_file(app, name, content, "#predictions-file")
    expect(app.locator("#predictions-name")).to_have_text(name)
    expect(app.locator("#questions")).to_have_attribute("data-state", "current")


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_opening_editing_and_saving_changes_no_other_byte(app, encoding, mark):
    chance = random.Random(encoding + mark)
    for number, ends in enumerate(LINE_ENDS):
        lines = [line + chance.choice(ends) for line in (FILE + NOTES).splitlines()]
        lines = "".join(lines).splitlines(keepends=True)  # A CR before an empty line's LF makes one line end.
        opened(app, (mark + "".join(lines)).encode(encoding), f"{number}.md")
        assert download(app, "#save-file") == (mark + "".join(lines)).encode(encoding)

        at = chance.choice(
            [
                at
                for at, line in enumerate(lines)
                if line.strip().endswith((".", "?", "laid", "30")) and "_by" not in line
            ]
        )
        app.locator("#predictions").evaluate(PLACE_CARET, at + 1)
        app.keyboard.type(" éx\n")
        app.keyboard.press("Backspace")
        app.keyboard.press("Backspace")
        text = lines[at].rstrip("\r\n")
        lines[at] = text + " é" + lines[at][len(text) :]
        assert download(app, "#save-file") == (mark + "".join(lines)).encode(encoding)

        submit(app, "resolve", outcome="no", date="2026-06-01")
        expect(app.locator(".status")).to_have_text("Resolved: no")
        saved = download(app, "#save-file").decode(encoding)
        assert saved.startswith(mark + "---")
        edited = ("updated:", "- status:", "- outcome:", "- resolved_on:")
        kept = [line for line in saved.removeprefix(mark).splitlines(keepends=True) if not line.startswith(edited)]
        assert kept == [line for line in lines if not line.startswith(edited)]


def test_a_character_that_the_encoding_lacks_is_asked_about(app):
    opened(app, (FILE + NOTES).encode("cp1252"))
    app.focus("#predictions")
    app.keyboard.press("Control+End")
    app.keyboard.insert_text("雪")
    app.once("dialog", lambda dialog: dialog.accept())
    assert download(app, "#save-file").decode() == FILE + NOTES + "雪"


def test_resolving_shows_the_rule_presets_nothing_and_can_be_taken_back(app):
    opened(app, FILE.encode())
    expect(app.locator(".question")).to_contain_text("yes if it opens to traffic")
    submit(app, "resolve")
    expect(app.locator("dialog[open]")).to_contain_text("yes if it opens to traffic")
    expect(app.locator("dialog[open] [name=outcome]")).to_have_value("")
    app.select_option("dialog[open] [name=outcome]", "yes")
    app.click("dialog[open] .primary")
    app.click("[data-reopen]")
    expect(app.locator(".status")).to_have_text("Open")
    app.click("#undo-edit")
    expect(app.locator(".status")).to_have_text("Resolved: yes")
    app.click("#undo-edit")
    expect(app.locator("#predictions")).to_have_value(FILE)


@pytest.mark.parametrize(
    ("form", "fields", "caution"),
    [
        ("resolve", {"outcome": "yes", "date": "2026-04-01"}, "before 1 forecast"),
        ("resolve", {"outcome": "yes", "date": "2996-04-01"}, "2996"),
        ("forecast", {"probability": "1"}, "100%"),
    ],
)
def test_a_likely_slip_is_asked_about_before_it_is_written(app, form, fields, caution):
    text = FILE.replace("2026-06-30", "2999-06-30")
    opened(app, text.encode())
    submit(app, form, **fields)
    expect(app.locator("dialog[open] .notices")).to_contain_text(caution)
    expect(app.locator("#predictions")).to_have_value(text)
    app.click("dialog[open] .primary:has-text('anyway')")
    expect(app.locator("#predictions")).not_to_have_value(text)


def test_a_new_question_is_in_sight_and_nothing_is_no_file(app):
    app.click("[data-view=workspace]")
    app.click("#save-file")
    expect(app.locator("#save-file")).to_have_text("Nothing to save")
    question = FILE[FILE.index("\n# ") :].removesuffix(FORECAST)
    opened(app, (FILE + "".join(question.replace("id: bridge", f"id: q{number}") for number in range(40))).encode())
    submit(app, "new", title="Will it snow?", resolves="yes if it snows", resolve_by="2999-01-01")
    expect(app.locator(".question h3", has_text="snow")).to_be_in_viewport()


def test_a_setting_out_of_range_says_beside_its_field_what_is_in_force(app):
    app.click("[data-view=settings]")
    app.click("#single-settings > summary")
    app.fill("#settings [name=calibration_bins]", "250")
    expect(app.locator(".setting:has([name=calibration_bins])")).to_contain_text("is in force")
