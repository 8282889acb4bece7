import csv
import io
import random

import numpy as np
import pytest

import brierly
from four_questions import FORMS, FOUR, TREES
from records import report, table

P, WINNERS = [p for _, p, _ in FOUR], [w for _, _, w in FOUR]


@pytest.mark.parametrize("seed", range(15))
def test_two_options_give_twice_the_yes_no_score_and_the_same_verdict(seed):
    draw = random.Random(seed)
    p = np.array([draw.uniform(0.02, 0.98) for _ in range(15 + 20 * seed)])
    m, y = (p + 0.5) / 2, [int(draw.random() < one) for one in p]
    plain = brierly.score(p, y, m).to_dict()
    both = brierly.score_choices(np.column_stack([1 - p, p]), y, market=np.column_stack([1 - m, m])).to_dict()["choice"]
    assert (both["brier"], both["log_score"]) == pytest.approx((2 * plain["brier"], plain["log_score"]), abs=1e-9)
    assert both["interval"] == pytest.approx([2 * end for end in plain["interval"]], abs=1e-9)
    pairs = [plain["baselines"]["coin_flip"], plain["baselines"]["base_rate"], *plain["markets"]]
    for one, other in zip([*both["baselines"], *both["markets"]], pairs, strict=True):
        assert one["interval"] == pytest.approx([2 * end for end in other["interval"]], abs=1e-9)
        assert one["verdict"] == other["verdict"]


def test_a_constant_forecast_has_no_skill():
    choice = brierly.score_choices([[0.5, 0.25, 0.25]] * 400, [0, 0, 1, 2] * 100).to_dict()["choice"]
    assert (choice["skill"]["base_rate"], choice["baselines"][1]["verdict"]) == (0, "unclear")


def test_there_is_a_base_rate_only_where_the_options_are_shared():
    choice = report(FORMS["a tick beside blanks"])["choice"]
    assert ([one["id"] for one in choice["baselines"]], choice["skill"]["base_rate"]) == (["uniform"], None)


def test_only_a_match_is_ordered_unasked():
    assert [brierly.score_choices(P, WINNERS, TREES, ordered=asked).rps for asked in (False, True)] == [
        None,
        pytest.approx(0.1634375),
    ]
    shuffled = [(draw, away, home) for home, draw, away in P]
    names = [["Rovers", "Draw", "Town"][w] for w in WINNERS]
    assert brierly.score_choices(shuffled, names, ["Draw", "Town", "Rovers"]).rps == pytest.approx(0.1634375)
    assert brierly.score_choices(P, WINNERS, ["R", "D", "I"]).rps is None


def test_the_parts_add_up_and_calibration_counts_every_option():
    choice = brierly.score_choices(P, WINNERS).to_dict()["choice"]
    parts = choice["decomposition"]
    assert parts["miscalibration"] - parts["discrimination"] + parts["uncertainty"] == pytest.approx(0.51)
    assert [sum(group[key] for group in choice["calibration"]) for key in ("n", "hits")] == [12, 4]


def test_a_certain_miss_has_no_log_score():
    result = brierly.score_choices([[1, 0, 0]], [1])
    assert (result.brier, result.log_score) == (2, None)


UPDATES = table(
    "question,forecaster,date,tag,option,probability,outcome",
    [
        *(("Dam", "Ona", "2026-01-01", "a", *row) for row in [("Elm", 0.2, 1), ("Oak", 0.3, 0), ("Ash", 0.5, 0)]),
        *(("Dam", "Ona", "2026-01-05", "a", *row) for row in [("Elm", 0.7, 1), ("Oak", 0.3, 0)]),
        *(("Dam", "Bram", "2026-01-02", "a", *row) for row in [("Oak", 0.5, 0), ("Ash", 0.5, 0)]),
        *(("Fen", "Ona", "2026-01-09", "b", *row) for row in [("Red", 0.9, 1), ("Blue", 0.1, 0)]),
    ],
)


@pytest.mark.parametrize(
    ("options", "n", "brier"),
    [
        ({}, 4, (0.98 + 0.18 + 1.5 + 0.02) / 4),
        ({"repeats": "last", "only": "Ona"}, 2, (0.18 + 0.02) / 2),
        ({"repeats": "first", "tag": "a"}, 2, (0.98 + 1.5) / 2),
        ({"since": "2026-01-03"}, 2, 0.1),
        ({"shared_only": True, "as_of": "2026-01-02"}, 2, (0.98 + 1.5) / 2),
        ({"market": ["Bram"], "tag": "a", "since": "2026-01-03"}, 1, 0.18),
    ],
)
def test_a_forecast_is_kept_or_dropped_whole_even_if_it_leaves_an_option_out(options, n, brier):
    choice = report(UPDATES, **options)["choice"]
    assert (choice["n"], choice["brier"]) == (n, pytest.approx(brier))
    assert choice["given"] == 4 == n + sum(choice["skipped"].values()) + sum(choice["set_aside"].values())


def test_rivals_groups_and_the_crowd_are_on_the_same_scale():
    choice = report(UPDATES, repeats="last", versus=["Ona", "Bram"])["choice"]
    assert choice["head_to_head"]["difference"] == pytest.approx(0.18 - 1.5)
    assert {one["name"]: one["brier"] for one in choice["groups"]} == pytest.approx({"a": 0.84, "b": 0.02})
    pooled = np.sqrt([0.7 * 0.001, 0.3 * 0.5, 0.001 * 0.5])
    assert choice["crowd"]["brier"] == pytest.approx((((pooled / pooled.sum() - [1, 0, 0]) ** 2).sum() + 0.02) / 2)


def test_every_export_has_the_figures():
    result = brierly.score_choices(P, WINNERS, ["home", "draw", "away"])
    assert all(
        "0.510" in result.render(format) and "0.163" in result.render(format) for format in ("text", "markdown", "html")
    )
    rows = {row["section"]: row for row in csv.DictReader(io.StringIO(result.render("csv")))}
    assert float(rows["choice_overall"]["rps"]) == pytest.approx(0.1634375)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([0.5, 0.5], [0, 1]), "a row for each forecast"),
        (([[0.5, 0.5], [1]], [0, 1]), "the same number of values"),
        ((P, WINNERS[:3]), "3 values in outcomes"),
        ((P, WINNERS, ["Elm", "Oak"]), "3 columns for the options"),
        ((P, ["Elm"] * 4), "not one of the options"),
    ],
)
def test_a_wrong_shape_is_explained(arguments, words):
    with pytest.raises(brierly.BrierlyError, match=words):
        brierly.score_choices(*arguments)


def test_a_list_of_items_and_a_file_give_the_same():
    items = [
        {"question": q, "option": TREES[k], "probability": p[k], "outcome": k == w}
        for q, p, w in FOUR
        for k in range(3)
    ]
    assert brierly.score_forecasts(forecasts=items)["choice"]["brier"] == pytest.approx(0.51)
    assert brierly.score_file(FORMS["fractions"].encode()).choice.brier == pytest.approx(0.51)
