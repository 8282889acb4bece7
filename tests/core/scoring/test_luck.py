import math

import pytest

import brierly
from records import report, table

CLEAR_EDGE = [(0.9, 1, 0.5), (0.1, 0, 0.5)]


def against_market(rows):
    return report(table("p,outcome,market", rows))["markets"][0]


def test_the_interval_follows_its_formula_with_clusters():
    rows = [("A", 0.9, 1, 0.6), ("A", 0.8, 1, 0.7), ("B", 0.2, 0, 0.4), ("C", 0.6, 0, 0.3)]
    clusters = [rows[:2], rows[2:3], rows[3:]]
    differences = [[(p - y) ** 2 - (m - y) ** 2 for _, p, y, m in cluster] for cluster in clusters]
    mean = sum(map(sum, differences)) / 4
    observed = 3 / 2 * sum(sum(d - mean for d in cluster) ** 2 for cluster in differences) / 16
    midway = 0
    for cluster in clusters:
        c = sum(p + m for _, p, _, m in cluster) / 2 / len(cluster)
        midway += 4 * sum(p - m for _, p, _, m in cluster) ** 2 * c * (1 - c) / 16
    margin = 4.302652729749 * math.sqrt(max(observed, midway))
    market = report(table("question,p,outcome,market", rows))["markets"][0]
    assert market["interval"] == pytest.approx([mean - margin, mean + margin], abs=1e-10)


def test_nine_questions_are_never_enough():
    rows = [(0.99, 1, 0.01)] * 10
    assert against_market(rows[:9])["interval"][1] < 0
    assert (against_market(rows[:9])["verdict"], against_market(rows[:9])["questions_needed"]) == ("unclear", 10)
    assert against_market(rows)["verdict"] == "better"
    assert against_market([(m, y, p) for p, y, m in rows])["verdict"] == "worse"


def test_a_bold_forecaster_with_no_disaster_yet_has_proved_nothing():
    assert against_market([(0.999, 1, 0.95)] * 30)["verdict"] == "unclear"


def test_the_questions_said_to_be_needed_do_settle_it():
    block = [(0.7, 1, 0.6), (0.3, 0, 0.4), (0.7, 1, 0.6), (0.3, 0, 0.4), (0.7, 0, 0.6)]
    needed = against_market(block * 4)["questions_needed"]
    assert against_market(block * round(needed * 1.1 / 5))["verdict"] == "better"
    assert against_market(block * round(needed * 0.9 / 5))["verdict"] == "unclear"


def test_a_cluster_column_overrides_the_questions():
    rows = [(f"Q{i}", f"election {i % 3}", *CLEAR_EDGE[i % 2]) for i in range(60)]
    text = table("question,cluster,p,outcome,market", rows)
    assert report(text)["markets"][0]["verdict"] == "unclear"
    assert report(text, cluster="none")["markets"][0]["verdict"] == "better"


def test_weight_heaped_on_a_few_questions_counts_as_few():
    p, y, m = zip(*CLEAR_EDGE * 30, strict=True)
    result = brierly.score(p, y, m, weights=[1000] * 3 + [1] * 57).to_dict()
    assert result["markets"][0]["verdict"] == "unclear"


def test_a_record_with_no_spread_still_has_a_wide_interval():
    low, high = report("0.9,1\n" * 10)["interval"]
    assert low == 0
    assert high > 0.09  # what a calibrated 90% scores in the long run


@pytest.mark.parametrize(
    ("rows", "confidence", "lean"),
    [
        ([(0.9, 1), (0.9, 1), (0.9, 0), (0.1, 0), (0.1, 0), (0.1, 1)] * 20, "overconfident", None),
        ([(0.6, 1), (0.4, 0)] * 30, "underconfident", None),
        ([(0.5, 1), (0.5, 0), (0.5, 0), (0.5, 0)] * 20, None, "yes"),
        ([(0.5, 0), (0.5, 1), (0.5, 1), (0.5, 1)] * 20, None, "no"),
        ([(0.9, 1), (0.9, 0)] * 3, None, None),
        ([(0.75, 1), (0.75, 1), (0.75, 1), (0.75, 0)] * 50, None, None),
    ],
)
def test_habits_are_named_only_where_the_data_supports_them(rows, confidence, lean):
    found = report(table("p,outcome", rows))["tendencies"]
    assert (found["confidence"], found["lean"]) == (confidence, lean)


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        (CLEAR_EDGE * 30, "You are better than the market, and that is settled"),
        ([(m, y, p) for p, y, m in CLEAR_EDGE * 30], "You are worse than the market"),
        (CLEAR_EDGE, "Too early to tell whether you are better than the market"),
    ],
)
def test_the_summary_says_the_verdict(rows, start):
    assert report(table("p,outcome,market", rows))["summary"].startswith(start)


def test_the_band_holds_the_diagonal_and_narrows_with_more_questions():
    def band(times):
        return report("0.2,0\n0.5,1\n0.8,1\n" * times)["reliability"]["band"]

    assert all(point["low"] < point["forecast"] < point["high"] for point in band(20))
    middle = band(2500)[1]
    assert middle["high"] - middle["low"] == pytest.approx(2 * 1.96 * 0.5 / 50, rel=0.15)


def test_a_handful_of_questions_gets_no_interval_and_no_promise():
    assert report("0.7,1\n0.2,0")["summary_detail"].endswith(
        "0.065 against 0.250 (lower is better). So few questions cannot tell skill from luck. "
        "The base rate says 50% every time, the share that happened."
    )
