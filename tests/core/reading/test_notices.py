"""What the reader says when it had to decide something, and the score that follows."""

import pytest

from records import report, table
from twelve import is_right, written

PLAIN = "{label},{p},{y}"


def codes(result):
    return [notice["code"] for notice in result["notices"]]


@pytest.mark.parametrize(
    ("code", "text", "options"),
    [
        ("prose", written("{label} {pct}% {yn}", below="\nThanks for reading"), {}),
        ("repeated-header", written(PLAIN, "q,p,outcome", "q,p,outcome"), {}),
        ("heading-rows", written(PLAIN, "q,p,outcome\nWeather,,", "* Source: my notebook,,"), {}),
        ("skipped-lines", written(PLAIN, "q,p,outcome", "Hay,0.9,0"), {"skip_line": [14]}),
        ("where", written(PLAIN + ",a", "q,p,outcome,kind", "Hay,0.9,0,b"), {"where": ["kind=a"]}),
        ("guessed-outcome", written(PLAIN, "q,p,zz"), {}),
        ("guessed-probability", written(PLAIN, "q,zz,outcome"), {}),
        ("two-sides", written("{y},{not_p},{p}", "y,p0,p1"), {}),
        ("ignored-column", written("{label},{i},{p},{odd:3|7},{y}", "q,aa,bb,cc,outcome"), {}),
        ("flipped", written("{not_p},{y}"), {"flip": True}),
        ("yes-value", written("{p},{happened:D|R}", "p,outcome"), {"yes": "D"}),
        ("yes-value", written("{p},{mm}", "p,rain"), {"outcome": "rain", "yes": ">0.2"}),
        ("others-no", written("{p},{happened:✓|}", "p,outcome"), {"others_no": True}),
        ("header-scale", written("{tenths},{y}", "Confidence (0-10),outcome"), {}),
        ("recurring-question", written("Rain?,{p},{y}", "question,p,outcome"), {}),
        ("date-order", written("{i:02}/01/2026,{p},{y}", "date,p,outcome"), {}),
        ("thousands", written('{p},{y},"1,000,000"', "p,outcome,weight"), {}),
    ],
)
def test_a_decision_is_named_and_the_score_is_right(code, text, options):
    result = report(text, **options)
    assert code in codes(result)
    assert is_right(result)


TWO_PEOPLE = [("Ada", "A", 0.9, 1), ("Ben", "A", 0.6, 1), ("Ada", "B", 0.2, 0), ("Ben", "B", 0.4, 0)]
ON_TWO_DAYS = [(who, {"A": "2026-01-01", "B": "2026-01-02"}[question], p, y) for who, question, p, y in TWO_PEOPLE]


@pytest.mark.parametrize(
    ("code", "text", "questions"),
    [
        ("forecaster-columns", table("q,Ada,Ben,outcome", [("A", 0.9, 0.6, 1), ("B", 0.2, 0.4, 0)]), 2),
        ("question-by-date", table("who,date,p,outcome", ON_TWO_DAYS), 2),
        ("unknown-questions", table("who,p,outcome", [(who, p, y) for who, _, p, y in TWO_PEOPLE]), 4),
    ],
)
def test_how_the_questions_of_several_forecasters_were_found(code, text, questions):
    result = report(text)
    assert code in codes(result)
    assert result["questions"] == questions
    assert [one["brier"] for one in result["forecasters"]] == pytest.approx([0.025, 0.16])


def test_forecasters_with_no_question_in_common_get_no_adjusted_score():
    result = report(table("who,question,p,outcome", [*TWO_PEOPLE, ("Cy", "C", 0.5, 1)]))
    assert {"different-questions", "not-linked"} <= set(codes(result))
    assert [one["name"] for one in result["forecasters"] if one["adjusted_brier"] is None] == ["Cy"]


def test_each_model_s_own_answer_may_be_right_or_wrong_on_one_question():
    rows = [("big", "A", 0.9, 1), ("small", "A", 0.6, 0), ("big", "B", 0.8, 1), ("small", "B", 0.7, 1)]
    result = report(table("model,question,confidence,is_correct", rows))
    assert "own-answers" in codes(result)
    assert (result["questions"], result["brier"]) == (2, pytest.approx((0.01 + 0.36 + 0.04 + 0.09) / 4))
