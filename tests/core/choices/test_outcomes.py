"""Which column says what happened among several options, and what its values stand for."""

import json
import random

import numpy as np
import pytest

import brierly
from brierly.operations.analyse import analyse
from records import report

_DRAW = random.Random(4)
SHARES = [_DRAW.sample([0.6, 0.25, 0.15], 3) for _ in range(40)]
WINNERS = [_DRAW.choices(range(3), shares)[0] for shares in SHARES]
BRIER = ((np.array(SHARES) - np.eye(3)[WINNERS]) ** 2).sum(axis=1).mean()
PETS = ["cat", "dog", "fox"]
GOALS = ["2,1", "1,1", "0,3"]


def table(header, line):
    """`line` is given the number, the probabilities as cells, the winner's place and the favourite's."""
    rows = enumerate(zip(SHARES, WINNERS, strict=True))
    return "\n".join([header, *(line(i, ",".join(map(str, p)), w, p.index(0.6)) for i, (p, w) in rows)])


def is_right(result):
    return (result["choice"]["questions"], result["choice"]["brier"]) == (40, pytest.approx(BRIER))


def doubts(result):
    return [doubt["code"] for doubt in result["doubts"]]


def with_lists(answer, choices):
    rows = enumerate(zip(SHARES, WINNERS, strict=True))
    return json.dumps([{"choices": choices(i), "probs": p, "answer": answer(w)} for i, (p, w) in rows])


def with_rows(header, line):
    rows = enumerate(zip(SHARES, WINNERS, strict=True))
    return "\n".join([header, *(f"{line(i, k)},{p[k]},{int(k == w)}" for i, (p, w) in rows for k in range(3))])


@pytest.mark.parametrize(
    "text",
    [
        table("cat,dog,fox,pred,label", lambda i, p, w, f: f"{p},{PETS[f]},{PETS[w]}"),
        table("cat,dog,fox,Predicted winner,Elected", lambda i, p, w, f: f"{p},{PETS[f]},{PETS[w]}"),
        table("cat,dog,fox,label", lambda i, p, w, f: f"{p},{w - 1}"),
        table("model,id,cat,dog,fox,label", lambda i, p, w, f: f"{'ab'[i % 2]},{i},{p},{PETS[w]}"),
        table("pH,pD,pA,predicted_result,home_goals,away_goals", lambda i, p, w, f: f"{p},{'HDA'[f]},{GOALS[w]}"),
        table("pH,pD,pA,HTR,FTHG,FTAG", lambda i, p, w, f: f"{p},{'HDA'[i % 3]},{GOALS[w]}"),
        table("prob1,probtie,prob2,proj_score1,score2,score1", lambda i, p, w, f: f"{p},1.4,{GOALS[2 - w]}"),
        table("opponent,win,draw,loss,score", lambda i, p, w, f: f"Club {i},{p},{GOALS[w].replace(',', '-')}"),
        with_lists(int, lambda i: PETS if i else ["1", "2", "3"]),
        with_lists("ABC".__getitem__, lambda i: PETS if i else ["B", "O", "A"]),
        with_lists(int, lambda i: ["1", "2", "3"]),
        with_lists(lambda w: [int(k == w) for k in range(3)], lambda i: PETS),
        table("match,home,draw,away,winner", lambda i, p, w, f: f"A{i} v B{i},{p},{[f'A{i}', 'Draw', f'B{i}'][w]}"),
        with_rows("seat,party,prob,won", lambda i, k: f"{f'Seat {i}' * (not k)},{PETS[k]}"),
        with_rows("state,district,candidate,prob,won", lambda i, k: f"S{i // 5},{i % 5 + 1},Name {i}{k}"),
    ],
)
def test_it_is_read_with_no_question(text):
    result = report(text)
    assert (is_right(result), doubts(result), result["problems"]) == (True, [], [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (table("cat,dog,fox,answer,gold", lambda i, p, w, f: f"{p},{PETS[f]},{PETS[w]}"), "rival-outcome"),
        (table("cat,dog,fox,label,gold", lambda i, p, w, f: f"{p},{PETS[i % 3]},{PETS[w]}"), "rival-outcome"),
        (table("p1,p2,p3,label", lambda i, p, w, f: f"{p},{w}"), "outcome-values"),
        (table("positive,neutral,negative,label", lambda i, p, w, f: f"{p},{2 - w}"), "outcome-values"),
        (table("away,draw,home,score", lambda i, p, w, f: f"{p},{GOALS[w].replace(',', '-')}"), "outcome-values"),
        (with_lists(int, lambda i: ["2", "0", "1"]), "outcome-values"),
        (table("home,draw,away,winner", lambda i, p, w, f: f"{p},{['home', '', 'away'][w]}"), "draws"),
    ],
)
def test_a_second_reading_is_asked_about_and_one_answer_is_right(text, code):
    [doubt] = report(text)["doubts"]
    answered = [report(text, **answer["options"]) for answer in doubt["answers"]]
    assert (doubt["code"], any(map(is_right, answered))) == (code, True)
    assert not any(map(doubts, answered))


@pytest.mark.parametrize("codes", [(1, 0, 2), (0, 1, 2), (2, 1, 0), (1, 0, -1), (3, 1, 0)])
def test_numbers_for_the_results_of_a_match_are_not_guessed(codes):
    text = table("home,draw,away,result", lambda i, p, w, f: f"{p},{codes[w]}")
    with pytest.raises(brierly.BrierlyError, match="as numbers") as refusal:
        report(text)
    assert sum(is_right(report(text, **answer.options)) for answer in refusal.value.answers) == 1


@pytest.mark.parametrize("header", ["Tip", "Predicted winner", "incumbent", "Previous winner,Result"])
def test_a_pick_or_an_earlier_winner_leaves_the_forecasts_open(header):
    with pytest.raises(brierly.BrierlyError, match=r"\(40 unresolved\)"):
        report(table(f"cat,dog,fox,{header}", lambda i, p, w, f: f"{p},{PETS[f]}" + "," * header.count(",")))


def test_a_model_s_own_answer_is_doubted_alone_and_gives_way_to_a_key():
    own = table("id,cat,dog,fox,answer", lambda i, p, w, f: f"q{i},{p},{PETS[f]}")
    assert doubts(report(own)) == ["always-the-favourite"]
    key = table("id,answer", lambda i, p, w, f: f"q{i},{PETS[w]}")
    assert is_right(analyse({"model.csv": own, "key.csv": key}, {}).to_dict())


def test_a_form_s_grid_is_one_question_if_it_adds_up():
    header = ["Name", *(f"Race {i} [{pet}]" for i in range(40) for pet in PETS)]
    key = ["Outcome", *("yes" if k == w else "no" for w in WINNERS for k in range(3))]

    def sheet(shares):
        rows = [header, *([name, *map(str, shares)] for name in ("Ona", "Bram")), key]
        return "\n".join(map(",".join, rows))

    assert is_right(report(sheet(np.ravel(SHARES))))
    assert report(sheet(np.ravel(SHARES)), option="none")["choice"] is None
    assert report(sheet(np.ravel(SHARES) / 2))["choice"] is None


def test_goals_may_stand_in_another_file():
    own = table("match,home,draw,away", lambda i, p, w, f: f"Match {i},{p}")
    results = table("match,FTHG,FTAG", lambda i, p, w, f: f"Match {i},{GOALS[w]}")
    assert is_right(analyse({"model.csv": own, "results.csv": results}, {}).to_dict())


@pytest.mark.parametrize(("header", "done", "to_come"), [("status", "FT", "NS"), ("played", "True", "False")])
def test_a_match_that_is_yet_to_be_played_is_no_draw(header, done, to_come):
    text = table(f"home,draw,away,home_goals,away_goals,{header}", lambda i, p, w, f: f"{p},{GOALS[w]},{done}")
    assert is_right(report(f"{text}\n0.5,0.3,0.2,0,0,{to_come}"))


def test_places_are_pointed_out():
    result = report(table("cat,dog,fox,label", lambda i, p, w, f: f"{p},{w}"))
    assert [(one["code"], "0 is “cat”" in one["message"]) for one in result["notices"]] == [("by-place", True)]


def test_labels_that_count_from_1_are_not_shifted_quietly():
    with pytest.warns(UserWarning, match="1 is “0”"):
        assert brierly.score_choices(SHARES, np.add(WINNERS, 1)).brier == pytest.approx(BRIER)


def test_half_a_score_is_a_problem_and_none_is_open():
    text = table("home,draw,away,home_goals,away_goals", lambda i, p, w, f: f"{p},{GOALS[w]}")
    result = report(text + "\n0.5,0.3,0.2,,\n0.5,0.3,0.2,2,")
    assert (is_right(result), result["choice"]["skipped"]["unresolved"]) == (True, 1)
    assert [(one["line"], "no score" in one["message"]) for one in result["problems"]] == [(43, True)]


def test_values_of_ones_own_can_stand_for_yes_and_no():
    text, means = "p,verdict\n0.7,hit\n0.2,miss\n0.5,rained off", ["hit=yes", "Miss=no", "rained off=void"]
    assert report(text, outcome="verdict", means=means)["brier"] == pytest.approx(0.065)
    with pytest.raises(brierly.BrierlyError, match="name the column of outcomes"):
        report(text, means=means)
    with pytest.raises(brierly.BrierlyError, match="Write it like"):
        report(text, outcome="verdict", means=["hit"])


def with_marks(header, mark):
    """`mark` is given how far each row stands behind the winner's."""
    rows = enumerate(zip(SHARES, WINNERS, strict=True))
    lines = (f"Race {i},Name {i}{k},{p[k]},{mark((k - w) % 3)}" for i, (p, w) in rows for k in range(3))
    return "\n".join([f"race,runner,prob,{header}", *lines])


def test_a_word_of_ones_own_marks_the_winner():
    assert is_right(report(with_marks("result", lambda behind: "Defeated" if behind else "Elected"), yes="Elected"))


@pytest.mark.parametrize("header", ["result", "position", "Finishing place"])
@pytest.mark.parametrize("places", [("1", "2", "3"), ("1st", "2nd", "3rd")])
def test_finishing_places_are_asked_about_with_first_place_first(header, places):
    text = with_marks(header, places.__getitem__).replace(f",{places[2]}\n", ",DNF\n", 2)
    with pytest.raises(brierly.BrierlyError) as asked:
        report(text)
    result = report(text, **asked.value.answers[0].options)
    assert (is_right(result), doubts(result), result["problems"]) == (True, [], [])


def test_marks_that_are_too_few_are_a_problem():
    rows = json.loads(with_lists(lambda w: [int(k == w) for k in range(3)], lambda i: PETS))
    result = report(json.dumps([*rows, {**rows[0], "answer": [0, 1]}]))
    assert (is_right(result), result["problem_count"]) == (True, 1)
