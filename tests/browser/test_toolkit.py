"""The PREDICTIONS.md workspace, the small tools and the settings."""

import json
import re

import pytest
from playwright.sync_api import expect

import brierly
from page_actions import download, figure, open_file, submit, would_warn
from predictions_samples import FILE, RESOLVED


def test_from_an_empty_file_to_a_score_and_a_saved_file(app):
    app.click("[data-view=workspace]")
    submit(app, "new", title="Will <b>it</b> snow?", resolves="yes if it snows", resolve_by="2999-01-01")
    expect(app.locator(".question h3")).to_have_text("Will <b>it</b> snow?")
    submit(app, "forecast", probability="90%", who="Ada", reason="cold front")
    expect(app.locator(".pooled")).to_contain_text("90%")
    submit(app, "forecast", probability="150", who="Bo")
    expect(app.locator("dialog[open] .refusal")).to_contain_text("over 100%")
    app.fill("dialog[open] [name=probability]", "0.5")
    app.keyboard.press("Enter")
    expect(app.locator(".pooled")).to_have_text("75% pooled")
    submit(app, "resolve", outcome="yes")
    score = app.locator("#file-result [data-metric=brier]")
    assert float(score.get_attribute("data-value")) == pytest.approx(0.13)
    expect(app.locator("#unsaved")).to_be_visible()

    saved = brierly.check_predictions_md(download(app, "#save-file").decode())
    assert (saved["problems"], saved["scores"]["brier"]) == ([], pytest.approx(0.13))
    expect(app.locator("#unsaved")).to_be_hidden()
    assert json.loads(download(app, "#file-result [data-export=json]"))["n"] == 2


def test_a_forecast_can_be_dated_on_a_question_whose_date_has_passed(app):
    app.click("[data-view=workspace]")
    app.fill("#predictions", FILE.replace("2026-06-30", "2026-05-30"))
    submit(app, "forecast", probability="90%", who="Ada")
    expect(app.locator("dialog[open] .notices")).to_contain_text("If you made it earlier, give that date")
    app.fill("dialog[open] [name=date]", "2026-05-20")
    app.click("dialog[open] .primary")
    expect(app.locator("#predictions")).to_have_value(re.compile("2026-05-20 · Ada · 90%"))


def test_problems_follow_typing_and_the_settings(app):
    app.click("[data-view=workspace]")
    app.fill("#predictions", RESOLVED.replace("deck is laid", "guaranteed"))
    expect(app.locator("#file-problems")).to_contain_text("Line 16 Warning")
    app.click("[data-view=settings]")
    app.check("[value=strict]")
    app.click("[data-view=workspace]")
    expect(app.locator("#file-problems")).to_contain_text("Line 16 Error")


def test_unsaved_edits_are_guarded_and_windows_bytes_are_kept(app):
    original = ("\ufeff" + FILE.replace("\n", "\r\n")).encode()
    app.click("[data-view=workspace]")
    open_file(app, "PREDICTIONS.md", original, "#predictions-file")
    expect(app.locator(".question")).to_have_count(1)
    app.focus("#predictions")
    app.keyboard.press("Control+End")
    app.keyboard.type("x")
    app.once("dialog", lambda dialog: dialog.dismiss())
    with app.expect_event("dialog"):
        app.click("#start-file")
    assert would_warn(app)
    assert download(app, "#save-file") == original + b"x"
    assert not would_warn(app)


def test_the_calculator_scores_a_predictions_file(app):
    app.fill("#forecasts", RESOLVED)
    assert figure(app) == pytest.approx(0.16)


def test_each_tool_follows_typing(app):
    app.click("[data-view=tools]")
    for tool, field, value, says in [
        ("convert_odds", "value", "3/1", "25%, read as fractional odds against. That is 30 points below 55%."),
        ("convert_odds", "value", "+50", "American odds are +100 or more"),
        ("implied_probabilities", "odds", "-110 -110", "The margin is 4.8%"),
        ("combine_forecasts", "forecasts", "0,9; 1 in 2", "Pooled: 75%"),
        ("combine_forecasts", "extremize", "2", "Pooled: 90%"),
        ("bayes_update", "prior", "60%", "66.7% after the evidence"),
    ]:
        app.fill(f"[data-tool={tool}] [name={field}]", value)
        expect(app.locator(f"[data-tool={tool}] .answer")).to_contain_text(says)
    expect(app.locator("[data-chart=spread] circle:has(title)")).to_have_count(2)
    app.click("#add-evidence")
    app.locator("#evidence-rows [name=likelihood_ratio]").last.fill("2")
    expect(app.locator("[data-tool=bayes_update] .verdict")).to_contain_text("80% after")


def test_settings_write_the_skill_and_survive_their_file(app):
    expected = brierly.build_settings("team", {"extremize": 3})
    app.click("[data-view=settings]")
    app.check("[value=team]")
    expect(app.locator("[name=min_forecasters]")).to_have_value("2")
    app.click("#single-settings > summary")
    app.fill("#settings [name=extremize]", "9")
    expect(app.locator("#settings-remarks")).to_contain_text("9 became 3")
    expect(app.locator("#install-line")).to_have_text(expected["install"])
    assert download(app, "#save-skill").decode() == expected["markdown"]
    saved = download(app, "#save-settings")
    app.check("[value=core]")
    app.click("#drop-changes")
    expect(app.locator("#settings [name=extremize]")).to_have_value("1")
    open_file(app, "predictions.settings.json", saved, "#settings-file")
    expect(app.locator("[value=team]")).to_be_checked()
    expect(app.locator("#settings [name=extremize]")).to_have_value("3")
