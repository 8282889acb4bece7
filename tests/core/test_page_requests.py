import json

import pytest

from brierly.frontends.page import browser
from brierly.frontends.page.examples import EXAMPLES
from brierly.operations import analyse

EVERY_FOLD = ["reading", "chart", "compare", "luck", "why", "time", "groups", "costliest", "open", "other"]


def ask(data=None, **request):
    return json.loads(browser.handle(json.dumps({"action": "score", "options": {}, "view": {}, **request}), data))


@pytest.mark.parametrize(
    "text",
    [
        *(example.make() for example in EXAMPLES.values()),
        "0.7,1",
        "1,1\n" * 25,
        "0.5,0,\n" * 24 + "0.5,,0.4",
        "date,forecaster,p,outcome\n" + "2026-01-01,A,1,0\n,B,0,1\n" * 12,
        "p,won,outcome\n0.7,1,0\n0.2,0,1",
        "nothing here",
    ],
)
def test_every_fold_renders_without_a_missing_number(text):
    reply = ask(text.encode(), view={"open": EVERY_FOLD, "calibration_group": 9, "by_adjusted": True})
    assert reply["announcement"]
    assert not any(word in reply["result"] + reply["reading"] for word in ("nan", "None", "Working it out"))


def test_a_filter_does_not_read_the_input_again(monkeypatch):
    ask(EXAMPLES["tournament"].make().encode())
    monkeypatch.setattr(analyse, "read", None)
    assert "Owl is" in ask(options={"only": "Owl"})["announcement"]


def test_folded_sections_are_not_worked_out():
    closed = ask(EXAMPLES["year"].make().encode())["result"]
    assert 'data-chart="reliability"' not in closed
    assert 'data-chart="reliability"' in ask(view={"open": ["why"]})["result"]
