"""A number means the same in every field of the tools, or is asked about."""

import pytest

from brierly.frontends.page.tools import run_tool
from visible_text import visible_text


def answer(tool, **fields):
    return visible_text(run_tool(None, tool, fields, "percent")["result"])


FIELDS = {
    "ratio": lambda text: answer("bayes_update", prior="0.1%", evidence=[{"likelihood_ratio": text}]),
    "side of a ratio": lambda text: answer("bayes_update", prior="0.1%", evidence=[{"likelihood_ratio": f"{text}:1"}]),
    "weight": lambda text: answer("combine_forecasts", forecasts="10% 90%", weights=f"{text}; 3"),
    "odds": lambda text: answer("convert_odds", value=text),
}


@pytest.mark.parametrize("field", FIELDS)
def test_a_comma_groups_thousands_or_is_a_decimal_mark_or_is_asked_about(field):
    for typed, meant in (("1,000", "1000"), ("2,000,000", "2000000"), ("1,5", "1.5")):
        assert FIELDS[field](typed).replace(typed, meant) == FIELDS[field](meant)
    assert "could be 1500 or 1.5" in FIELDS[field]("1,500")


def test_a_thousand_is_no_probability():
    assert "over 100%" in answer("bayes_update", prior="1,000", evidence=[{"likelihood_ratio": "2"}])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("60,70,80", "60 70 80"), ("60,5, 70,5", "60.5 70.5"), ("60,5; 70", "60.5 70"), ("0,7, 80%", "0.7 80%")],
)
def test_a_list_whose_commas_are_plain_is_read(typed, meant):
    assert answer("combine_forecasts", forecasts=typed) == answer("combine_forecasts", forecasts=meant)


def test_a_list_whose_commas_do_two_things_is_asked_about():
    assert "“60,70” could be one number or two" in answer("combine_forecasts", forecasts="60,70, 80, 90")
    assert "“2,3” could be one number or two" in answer("implied_probabilities", odds="2,3, 6")
