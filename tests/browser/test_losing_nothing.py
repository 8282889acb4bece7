"""Each way in which work could be lost ends in a warning, or in the work still being there."""

import json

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
    app.check("[value=core]")
    assert not would_warn(app)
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


def test_back_keeps_a_half_filled_form_and_each_question_keeps_its_own(app):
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
    for question, draft in (("b", ""), ("bridge", "a long thought")):
        app.keyboard.press("Escape")
        app.click(f"[data-edit=forecast][data-id={question}]")
        expect(reason).to_have_value(draft)
    app.click("dialog[open] [data-close]")
    assert not would_warn(app)


def test_a_view_has_an_address_that_holds_no_input(app):
    app.click("[data-view=tools]")
    app.fill("[data-tool=bayes_update] [name=prior]", "33%")
    assert would_warn(app)
    assert app.url.endswith("brierly.html#/tools")
    app.once("dialog", lambda dialog: dialog.accept())
    app.reload()
    expect(app.locator("[data-tool=convert_odds] .answer")).to_contain_text("40%")
