"""Questions with several options, in the page."""

import pytest
from playwright.sync_api import expect

import brierly
from brierly.frontends.page.examples import EXAMPLES
from four_questions import FORMS
from page_actions import figure, load_example, unfold


def test_the_example_is_scored_against_the_bookmaker_less_the_margin(fresh_app):
    page, text = fresh_app, EXAMPLES["matches"].make().encode()
    load_example(page, "matches")
    expected = brierly.score_file(text).choice
    shown = [figure(page, metric) for metric in ("brier", "skill-uniform", "skill-base-rate", "skill-market")]
    assert shown == pytest.approx([expected.brier, *expected.skill.values()])
    unfold(page, "other")
    expect(page.locator("[data-fold=other]")).to_contain_text(f"Ranked probability score{expected.rps:.3f}")
    expect(page.locator("#result .figure").first).to_contain_text("2 worst")
    page.click("[data-key=routine]")
    expect(page.locator("#result .notices")).to_contain_text("margin, or cut, averaged 5.0%")
    expect(page.locator("[data-metric=skill-coin-flip]")).to_have_count(0)
    page.get_by_role("button", name="Shin’s method").click()
    assert figure(page, "skill-market") == pytest.approx(brierly.score_file(text, margin="shin").choice.skill["market"])


def test_typed_options_are_shown_as_understood_and_can_be_ordered(app):
    app.fill("#forecasts", FORMS["fractions"].lstrip() + "Dam: Elm 60%, Oak 30%, Ash 20%; Elm")
    assert figure(app) == pytest.approx(0.51)
    expect(app.locator("#rows [data-line='2'] .read")).to_contain_text("Elm 20%, Oak 30%, Ash 50%")
    expect(app.locator("#result .problems")).to_contain_text("total 110%")
    expect(app.locator("[data-metric=rps]")).to_have_count(0)
    unfold(app, "reading")
    app.check("[data-option=ordered]")
    assert figure(app, "rps") == pytest.approx(0.1634375)


def test_both_kinds_stand_apart_with_folds_of_their_own(app):
    app.fill("#forecasts", FORMS["among yes/no lines"])
    assert (figure(app), figure(app, "choice-brier")) == pytest.approx((0.065, 0.51))
    unfold(app, "choice-luck")
    expect(app.locator("[data-fold=choice-luck]")).to_contain_text("an even guess")
    expect(app.locator("[data-fold=luck]")).not_to_have_attribute("open", "")
