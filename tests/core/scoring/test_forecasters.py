import pytest

from brierly import BrierlyError
from records import report, table

HEADER = "question,forecaster,probability,outcome"
# Ada takes the hard question and Bo the easy one; on the one they share, Ada is better.
UNEVEN = table(
    HEADER, [("shared", "Ada", 0.8, 1), ("shared", "Bo", 0.7, 1), ("hard", "Ada", 0.4, 1), ("easy", "Bo", 0.9, 1)]
)


def test_each_forecaster_has_the_figures_that_they_would_have_alone():
    ada, alone = report(UNEVEN)["forecasters"][1], report(UNEVEN, only="ada")
    assert all(ada[key] == alone[key] for key in ada.keys() & alone.keys())
    assert {"brier", "calibration", "decomposition", "skill", "interval"} <= ada.keys()


def test_allowing_for_difficulty_can_reverse_the_ranking():
    result = report(UNEVEN)
    bo, ada = result["forecasters"]
    assert [(one["name"], one["rank"], one["adjusted_rank"]) for one in (bo, ada)] == [("Bo", 1, 2), ("Ada", 2, 1)]
    assert bo["adjusted_brier"] - ada["adjusted_brier"] == pytest.approx(0.09 - 0.04)
    assert result["summary"] == "Ada leads, but it could be luck."
    assert [one["name"] for one in report(UNEVEN, shared_only=True)["forecasters"]] == ["Ada", "Bo"]


def test_a_forecaster_who_shares_no_question_gets_no_adjusted_score():
    result = report(UNEVEN + "apart,Cy,0.5,1\n")
    people = {one["name"]: one for one in result["forecasters"]}
    assert "for 1 forecaster:" in result["notices"][-1]["message"]
    assert [people[name]["adjusted_brier"] is None for name in ("Ada", "Bo", "Cy")] == [False, False, True]


def test_equal_scores_share_a_rank():
    result = report(table(HEADER, [("Q", "B", 0.7, 1), ("Q", "A", 0.7, 1), ("Q", "C", 0.6, 1)]))
    assert [(one["name"], one["rank"]) for one in result["forecasters"]] == [("A", 1), ("B", 1), ("C", 3)]


def test_the_crowd_is_the_log_odds_mean():
    assert report(table(HEADER, [("Q", "A", 0.9, 1), ("Q", "B", 0.5, 1)]))["crowd"]["brier"] == pytest.approx(0.25**2)


def test_a_head_to_head_is_the_comparison_with_a_market():
    rows = [(f"Q{i}", 0.55 + i % 5 / 12, 0.5 + i % 3 / 10, int(i % 7 > 0)) for i in range(40)]
    text = table("question,Ada,Bo,outcome", rows)
    duel = report(text, versus=["Ada", "Bo"])["head_to_head"]
    market = report(text, probability="Ada", market="Bo")["markets"][0]
    assert (duel["interval"], duel["verdict"]) == (pytest.approx(market["interval"]), market["verdict"])
    with pytest.raises(BrierlyError, match="two different"):
        report(text, versus=["Ada", "Ada"])


def test_periods_tags_and_costliest():
    rows = [
        (f"2026-0{month}-1{day}", tags, p, 1)
        for day in range(6)
        for month, tags, p in [(1, "a; b", 0.9), (2, "b", 0.6)]
    ]
    result = report(table("date,tags,probability,outcome", [*rows, ("2026-02-20", "", 0.1, 1)]))
    assert [(one["name"], one["n"]) for one in result["periods"]] == [("2026-01", 6), ("2026-02", 7)]
    assert [(one["name"], one["brier"]) for one in result["groups"]] == [
        ("b", pytest.approx(0.085)),
        ("a", pytest.approx(0.01)),
        ("(untagged)", pytest.approx(0.81)),
    ]
    assert (result["costliest"][0]["line"], result["costliest"][0]["date"]) == (14, "2026-02-20")


def test_open_forecasts_come_biggest_gap_first():
    result = report("0.7,1,0.6\n0.5,,0.45\n0.2,,0.6\n0.3,,\n")
    assert [one["line"] for one in result["open_forecasts"]] == [3, 2, 4]
