"""Each way in which work could be lost ends in a warning, or in the work still being there."""

import json

import pytest
from playwright.sync_api import expect

from page_actions import ROWS, download, load_example, open_file, would_warn
from predictions_samples import FILE

HUGE_PASTE = """(area) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "0.7,1\\n".repeat(60000));
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_reload_asks_once_something_is_typed(app):
    load_example(app, "year")
    assert not would_warn(app)
    app.click("#forecasts")
    app.keyboard.type("x")
    typed = app.input_value("#forecasts")
    with app.expect_event("dialog") as asked:
        app.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(app.locator("#forecasts")).to_have_value(typed)


def test_the_licences_open_beside_the_page(hosted_app):
    hosted_app.fill("#forecasts", ROWS)
    with hosted_app.expect_popup():
        hosted_app.click("text=Licences")
    expect(hosted_app.locator("#forecasts")).to_have_value(ROWS)


def test_everything_that_examples_replace_can_be_brought_back(app):
    app.fill("#forecasts", ROWS)
    load_example(app, "year")
    expect(app.locator("#replaced")).to_be_visible()
    app.type("#forecasts", "x")
    edited = app.input_value("#forecasts")
    load_example(app, "tournament")
    expect(app.locator("#bring-back")).to_contain_text("latest of 2")
    assert would_warn(app)
    for text in (edited, ROWS, edited):
        app.click("#bring-back")
        expect(app.locator("#forecasts")).to_have_value(text)


def test_a_huge_paste_is_guarded_too(app):
    app.locator("#forecasts").evaluate(HUGE_PASTE)
    assert would_warn(app)
    app.click("#attachment-close")
    app.click("#bring-back")
    expect(app.locator("#attachment")).to_contain_text("Pasted text 360 kB")


def test_changed_settings_outlive_a_preset_and_are_guarded(app):
    app.click("[data-view=settings]")
    app.check("[value=strict]")
    download(app, "#save-skill")
    assert would_warn(app)
    app.check("[value=core]")
    assert not would_warn(app)
    app.click("#single-settings > summary")
    app.fill("#settings [name=extremize]", "1.5")
    for preset in ("strict", "core"):
        app.check(f"[value={preset}]")
        expect(app.locator("#install-line")).to_contain_text("extremize=1.5")
    assert would_warn(app)
    with app.expect_event("dialog") as asked:
        open_file(app, "predictions.settings.json", b'{"version": 1, "preset": "strict"}', "#settings-file")
    asked.value.dismiss()
    assert "1.5" in json.dumps(json.loads(download(app, "#save-settings")))
    assert not would_warn(app)
    app.click("#drop-changes")
    expect(app.locator("#settings [name=extremize]")).to_have_value("1")


def test_back_keeps_a_half_filled_form_and_escape_drops_it(app):
    app.click("[data-view=workspace]")
    open_file(
        app,
        "PREDICTIONS.md",
        (FILE + FILE[FILE.index("\n# ") :].replace("id: bridge", "id: b")).encode(),
        "#predictions-file",
    )
    app.click("[data-edit=forecast][data-id=bridge]")
    reason = app.locator("dialog[open] [name=reason]")
    reason.fill("a long thought")
    app.go_back()
    app.fill("#forecasts", "")
    assert would_warn(app)
    app.go_forward()
    expect(reason).to_have_value("a long thought")
    expect(app.locator("#unsaved-work")).to_contain_text("a half-filled form")
    app.keyboard.press("Escape")
    assert not would_warn(app)
    expect(app.locator("#unsaved-work")).to_be_hidden()
    for question in ("b", "bridge"):
        app.click(f"[data-edit=forecast][data-id={question}]")
        expect(reason).to_have_value("")
        reason.fill("another")
        app.click("dialog[open] [data-close]")
    assert not would_warn(app)


def test_the_page_itself_shows_what_is_unsaved(app):
    note = app.locator("#unsaved-work")
    load_example(app, "year")
    expect(note).to_be_hidden()
    app.fill("#forecasts", ROWS)
    app.click("[data-view=settings]")
    app.check("[value=team]")
    expect(note).to_have_text("Lost if you leave: your typed forecasts, settings")
    expect(note).to_be_in_viewport()
    download(app, "#save-settings")
    app.click("[data-view=calculator]")
    download(app, "#save-text")
    expect(note).to_be_hidden()


@pytest.mark.parametrize(
    ("view", "picker", "area", "save", "text"),
    [
        ("workspace", "#predictions-file", "#predictions", "#save-file", FILE),
        ("calculator", "#file", "#forecasts", "#save-text", ROWS + "\n"),
    ],
    ids=["workspace", "calculator"],
)
def test_cutting_and_pasting_back_all_the_text_keeps_its_line_ends(app, view, picker, area, save, text):
    app.click(f"[data-view={view}]")
    open_file(app, "mine.txt", text.replace("\n", "\r\n").encode(), picker)
    expect(app.locator(area)).to_have_value(text)
    app.fill(area, "")
    app.keyboard.insert_text(text + "\n")
    assert download(app, save) == f"{text}\n".replace("\n", "\r\n").encode()


def test_a_view_has_an_address_that_holds_no_input(app):
    app.click("[data-view=tools]")
    app.fill("[data-tool=bayes_update] [name=prior]", "33%")
    assert would_warn(app)
    assert app.url.endswith("brierly.html#/tools")
    app.once("dialog", lambda dialog: dialog.accept())
    app.reload()
    expect(app.locator("[data-tool=convert_odds] .answer")).to_contain_text("40%")
