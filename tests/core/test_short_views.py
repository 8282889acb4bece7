"""Views ask one thing at a time, and give a few examples and a count."""

import re

import pytest

import brierly
from brierly.analysis.selection.select import NothingToScore
from brierly.base.errors import BrierlyError, which_column
from brierly.base.remarks import Answer, Remarks
from brierly.operations.analyse import analyse
from brierly.reading.assemble.unmatched import suggestions
from brierly.views import asking, formats
from brierly.views.differences import compared
from brierly.views.problems import in_short
from twelve import written


def remarks_of(messages):
    remarks = Remarks()
    remarks.report(len(messages), ((None, line, message) for line, message in enumerate(messages[:1000], 1)))
    return remarks


def test_a_few_problems_keep_their_own_values():
    groups, more = in_short(remarks_of(["“120” is too high.", "“130” is too high.", "“120” is too high."]))
    assert [(one.example["message"], one.repetition) for one in groups] == [
        ("“120” is too high.", "Likewise on line 3."),
        ("“130” is too high.", ""),
    ]
    assert more == 0


def test_many_problems_are_grouped_by_cause_and_all_are_counted():
    groups, more = in_short(remarks_of(["It is empty.", *(f"“{value}” is too high." for value in range(1500))]))
    assert [one.repetition for one in groups] == ["", "Likewise on lines 3, 4, 5 and 995 more."]
    assert more == 501


def test_one_cause_with_more_problems_than_were_kept_is_counted_once():
    [group], more = in_short(remarks_of([f"“{value}” is too high." for value in range(1500)]))
    assert (group.repetition, more) == ("Likewise on lines 2, 3, 4 and at least 996 more.", 0)


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("row", ["Rain {0},0.7,", "Rain {0},{0}00%,1"], ids=["open", "invalid"])
def test_a_refusal_is_short(row, format):
    text = "question,p,outcome\n" + "\n".join(row.format(number) for number in range(2, 3000))
    with pytest.raises(NothingToScore) as refusal:
        brierly.score_file(text.encode())
    assert 0 < len(formats.render_unscored(refusal.value, format).splitlines()) < 60


def test_the_answer_that_keeps_the_reading_is_always_in_sight():
    remarks = Remarks()
    remarks.doubt("other-side", "Which?", [Answer(name, {"outcome": name}) for name in "abcdef"], "Keep it")
    offer = asking.offer_of_doubt(remarks.notices[0])
    assert [one.label for one in offer.first] == ["a", "b", "c", "d", "Keep it"]
    assert [one.label for one in offer.further] == ["e", "f"]


def test_the_usual_order_of_two_probabilities_is_offered_first():
    [doubt] = analyse("Rain, 70, 60, yes\nSnow, 20, 35, no", {}).doubts
    likeliest = asking.offer_of_doubt(doubt).first[0]
    assert likeliest.label == "Keep the first as mine, and the second as the market"
    assert likeliest.options == {"accept": ["two-probabilities"]}


@pytest.mark.parametrize(
    ("outcomes", "question"),
    [
        (["won", "won"], "Which column is the probability?"),
        (["won", "hit"], "What should be scored, and against what?"),
    ],
)
def test_a_question_covers_all_that_its_answers_differ_in(outcomes, question):
    answers = [Answer(p, {"probability": p, "outcome": y}) for p, y in zip("ab", outcomes, strict=True)]
    error = BrierlyError("ambiguous", "", choices=[which_column("probability", [])], answers=answers)
    assert asking.question_of(error) == question


def test_a_date_is_not_offered_as_a_misspelling_of_another():
    offered = suggestions(["2026-08-22", "Inflation"], ["2026-07-29", "Inflaton"])
    assert [one.options for one in offered] == [{"match": ["Inflation=Inflaton"]}]


@pytest.mark.parametrize(("market", "note"), [("p_market", "p_market scores"), ("market", "Market scores")])
def test_a_market_s_name_keeps_its_spelling(market, note):
    results = analyse(written("{p},{price},{y}", f"p,{market},outcome"), {})
    assert note in formats.render(results, "html")


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_view_shows_the_first_doubt_and_counts_the_others(format):
    results = analyse(written("{label},{not_p},{y},{odds}", "game,p,outcome,market"), {})
    first, *others = results.doubts
    shown = " ".join(formats.render(results, format).replace("\\", "").split())
    assert first.text in shown
    assert not any(other.text in shown for other in others)
    assert re.search(rf"{len(others)} more questions? follows? this one", shown)


@pytest.mark.parametrize(
    ("pairing", "differing"),
    [("Ohio=Ohoi", (["o"], ["o"])), ("Rain=rain.", ([], ["."])), ("x=1 holds=x=1 hold", (["s"], []))],
)
def test_the_letters_that_differ_are_found(pairing, differing):
    assert tuple([one.text for one in name if one.differs] for name in compared(pairing)) == differing
