"""On a phone, a choice brings what it changed into sight."""

import pytest
from playwright.sync_api import expect

from page_actions import figure, load_example, open_file, unfold


@pytest.fixture
def phone(app):
    app.set_viewport_size({"width": 360, "height": 640})
    return app


def assert_the_headline_is_in_sight(page, words):
    headline = page.locator("#result .verdict").first
    expect(page.locator("#result")).to_contain_text(words)
    expect(headline).to_be_in_viewport(ratio=0.99)


def test_results_a_name_and_a_tag_each_lead_to_the_headline(phone):
    load_example(phone, "tournament")
    phone.click("#glance")
    assert_the_headline_is_in_sight(phone, "Hare leads")
    name = phone.locator(".leaderboard").get_by_role("button", name="Magpie")
    name.evaluate("(button) => button.scrollIntoView({block: 'start'})")
    name.click()
    assert_the_headline_is_in_sight(phone, "Magpie stands")

    load_example(phone, "year")
    unfold(phone, "groups")
    phone.locator("[data-fold=groups]").get_by_role("button", name="sport").click()
    assert_the_headline_is_in_sight(phone, "Limited to the tag")


def test_a_table_is_copied_as_it_is_shown(phone):
    load_example(phone, "tournament")
    phone.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }")
    phone.get_by_role("button", name="Copy the table: Leaderboard").click()
    shown = [row.locator("th, td").all_inner_texts() for row in phone.locator(".leaderboard tr").all()]
    assert [line.split("\t") for line in phone.evaluate("copied").splitlines()] == shown


def test_a_line_s_link_shows_its_row_in_a_large_file(phone):
    rows = ["0.7,1\n"] * 110_000
    rows[90_000] = "0.99,0\n"
    open_file(phone, "large.csv", ("probability,outcome\n" + "".join(rows)).encode())
    figure(phone)
    unfold(phone, "costliest")
    phone.get_by_role("button", name="Go to line 90002").click()
    row = phone.locator('#rows [data-line="90002"]')
    expect(row).to_contain_text("0.99")
    expect(row.locator("button").first).to_be_focused()
    expect(row).to_be_in_viewport()
