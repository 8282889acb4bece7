import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import brierly
from brierly.base import numerals
from brierly.frontends.page.examples import EXAMPLES
from records import table

NASTY = ["<img src=x onerror=alert(1)>", "=1+1", "@SUM(A1)", "[a](http://x.test) *b* | `c`", "-2+3", "\x1b[31mred"]


@pytest.fixture(scope="module")
def nasty():
    rows = [(f"{name} {i}", name, name, 0.1 + i / 10, i % 2) for name in NASTY for i in range(5)]
    return brierly.score_file(table("question,forecaster,group,probability,outcome", rows).encode())


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_html_report_is_self_contained_and_keeps_text_as_text(nasty):
    page = Page(nasty.render("html"))
    assert not {"img", "script", "link", "a", "button"} & set(page.tags)
    assert NASTY[0] in page.text
    assert page.tags.count("svg") >= 5


def test_markdown_keeps_text_as_text(nasty):
    page = Page(MarkdownIt("commonmark").enable("table").render(nasty.render("markdown")))
    assert not {"img", "a", "em", "code"} & set(page.tags)
    assert all(name in page.text for name in NASTY[:5])
    assert page.tags.count("table") == 3


def test_csv_holds_no_formula_and_keeps_numbers_whole(nasty):
    rows = list(csv.DictReader(io.StringIO(nasty.render("csv"))))
    names = {row["name"] for row in rows if row["section"] == "forecaster"}
    assert {"'=1+1", "'@SUM(A1)", "'-2+3", NASTY[0]} <= names
    assert not any(row[column].startswith(tuple("=+-@")) for row in rows for column in ("name", "message"))
    assert (float(rows[0]["brier"]), float(rows[0]["log_score"])) == (nasty.brier, nasty.log_score)


def test_text_holds_no_terminal_codes(nasty):
    text = nasty.render("text")
    assert "\x1b" not in text
    assert text.index("Leaderboard") < text.index("Brier score")


def test_json_is_the_dictionary(nasty):
    assert json.loads(nasty.render("json")) == nasty.to_dict()


def test_charts_do_not_grow_with_the_rows():
    def marks(count):
        p = [(i * 0.6180339887) % 1 for i in range(1, count)]
        html = brierly.score(p, [(i * 0.7548776662) % 1 < chance for i, chance in enumerate(p)]).render("html")
        return sum(map(len, re.findall(r"<svg.*?</svg>", html, re.S)))

    assert marks(20_000) < 1.25 * marks(1_000)


@pytest.mark.parametrize("name", ["short", "year", "tournament"])
def test_examples_are_read_without_a_remark(name):
    result = brierly.score_file(EXAMPLES[name].make().encode()).to_dict()
    assert result["problems"] == []
    assert result["notices"] == []


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (numerals.score(0.0625), "0.063"),
        (numerals.score(0.0000625), "0.00006"),
        (numerals.signed(-0.0), "0.000"),
        (numerals.skill(-0.00001), "0.0%"),
        (numerals.skill(-0.074), "−7.4%"),
        (numerals.percent(0.99999), "99.999%"),
        (numerals.probability(0.7), "70%"),
    ],
)
def test_numbers_are_rounded_as_by_hand(shown, expected):
    assert shown == expected
