"""A kind of question that the package has never seen: a guess at a number, scored by its absolute error."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from brierly.analysis.results import Results
from brierly.base.remarks import Remarks
from brierly.kinds.kind import Baseline, Kind, Words
from brierly.kinds.yes_no import YES_NO
from brierly.model.column import Column
from brierly.model.options import ReadOptions, SelectOptions
from brierly.model.parts import DAY, Dates, History, Status
from brierly.model.record import ByKind, Reading, Record, Rows
from brierly.scoring.luck import GroupVariances
from brierly.views.formats import render


class Guess(Kind):
    key = "guess"
    words = Words(title="Guesses", score="absolute error", short_score="Error", definition="the mean size of a miss")

    def loss(self, forecast, outcome):
        return np.abs(forecast - outcome)

    def baselines(self, sample):
        return {"median": Baseline("the median outcome", float(np.median(sample.y)), is_fitted=True)}

    def chance_variances(self, sample, other):
        # The outcome is as likely to fall beyond the one guess as beyond the other.
        return [GroupVariances(sample.cluster, sample.by_cluster(np.abs(sample.p - other)) ** 2)]

    def pool(self, sample, mean):
        return mean(sample.p)


GUESS = Guess()
QUESTIONS = 120
# Each forecaster's typical miss, and the questions that they answer.
PEOPLE = {"Ona": (2, range(QUESTIONS)), "Bram": (15, range(QUESTIONS)), "Cy": (30, range(0, QUESTIONS, 2))}
UNITS = [1000, 1 / 1000, 1e15, 1e-15]


def days(numbers):
    return Dates((20_000 + np.asarray(numbers)) * DAY, np.ones(len(numbers), np.bool_))


def guesses(unit=1):
    """The outcomes lie far on both sides of 0 to 1, and the later questions are three times as hard."""
    draw = Random(7)

    def noise(count):
        return np.array([draw.gauss(0, 1) for _ in range(count)])

    question = np.concatenate([answered for _, answered in PEOPLE.values()])
    person = np.arange(len(PEOPLE)).repeat([len(answered) for _, answered in PEOPLE.values()])
    truth, hardness = 100 + 300 * noise(QUESTIONS), np.where(np.arange(QUESTIONS) < QUESTIONS / 2, 1, 3)
    miss = np.array([typical for typical, _ in PEOPLE.values()])[person] * hardness[question]
    return Rows(
        probability=unit * (truth[question] + miss * noise(len(question))),
        outcome=unit * truth[question],
        status=np.zeros(len(question), np.int8),
        line=np.arange(len(question)) + 2,
        markets={"Exchange": unit * (truth + 80 * noise(QUESTIONS))[question]},
        forecaster=Column.from_texts(PEOPLE, person),
        question=question,
        group=Column.from_texts(["near", "far"], question % 2),
        date=days(question),
    )


def results_of(rows, histories=None, **options):
    by_kind = rows if isinstance(rows, ByKind) else ByKind.of(GUESS, rows)
    record = Record(by_kind=by_kind, remarks=Remarks(), reading=Reading("test"), histories=histories or {})
    return Results(record, SelectOptions(**options), None, ReadOptions())


def test_it_has_verdicts_against_its_baseline_and_a_market():
    rows = guesses()
    analysis = results_of(rows, only="Ona").main
    misses = np.abs(rows.probability - rows.outcome)[:QUESTIONS]
    assert analysis.scores.sample.mean_loss == pytest.approx(misses.mean())
    margin = 1.9801 * misses.std(ddof=1) / QUESTIONS**0.5
    assert analysis.scores.interval == pytest.approx([misses.mean() - margin, misses.mean() + margin], rel=1e-4)
    for comparison in (analysis.scores.baselines["median"], *analysis.scores.markets):
        assert comparison["verdict"] == "better"
        assert comparison["interval"][1] < -1
    assert analysis.summary.sentence == "Ona is probably better than Exchange."


def test_with_no_bound_nothing_is_settled_or_promised():
    analysis = results_of(guesses(), versus=["Ona", "Cy"]).main
    for comparison in (analysis.head_to_head, *analysis.scores.baselines.values(), *analysis.scores.markets):
        found = [comparison[key] for key in ("verdict", "settled", "anytime_interval", "settles_in")]
        assert found == ["better", "unclear", None, None]
    assert analysis.leaderboard.leader["settled"] == "unclear"
    assert "settle" not in str(analysis.verdict)
    assert analysis.timeline.lead_over(analysis.scores.markets[0]).margin is None


def test_it_has_standings_a_leader_and_a_crowd():
    rows = guesses()
    analysis = results_of(rows).main
    standings = [one.standing for one in analysis.leaderboard.in_order()]
    places = [(one["name"], one["standing"], one["rank"], one["adjusted_rank"]) for one in standings]
    assert places == [("Ona", 1, 1, 1), ("Bram", 2, 2, 2), ("Cy", 3, 3, 3)]
    assert analysis.summary.sentence == "Ona leads, and probably not by luck."
    mean_guess = np.bincount(rows.question, rows.probability) / np.bincount(rows.question)
    assert analysis.crowd["brier"] == pytest.approx(np.abs(mean_guess - rows.outcome[:QUESTIONS]).mean())


def test_a_head_to_head_takes_the_guesses_as_they_are():
    """Guesses clipped to 0 to 1 would have almost no chance variance."""
    rows = guesses()
    duel = results_of(rows, versus=["Ona", "Bram"]).main.head_to_head
    apart = rows.probability[:QUESTIONS] - rows.probability[QUESTIONS : 2 * QUESTIONS]
    margin = 1.9801 * np.sqrt((apart**2).sum()) / QUESTIONS
    assert duel["interval"] == pytest.approx([duel["difference"] - margin, duel["difference"] + margin], rel=1e-4)


def test_it_has_groups_and_a_timeline():
    rows = guesses()
    analysis, misses = results_of(rows).main, np.abs(rows.probability - rows.outcome)
    is_far = rows.question % 2 == 1
    by_group = {one["name"]: one["brier"] for one in analysis.groups}
    assert by_group == pytest.approx({"near": misses[~is_far].mean(), "far": misses[is_far].mean()})
    assert sum(one["n"] for one in analysis.periods) == len(rows)
    running = analysis.timeline.running
    assert running.own[[0, -1]] == pytest.approx([misses[rows.question == 0].mean(), misses.mean()])
    assert analysis.timeline.trend["verdict"] == "worse"
    assert analysis.costliest[0]["outcome"] == rows.outcome[misses.argmax()]


def test_a_price_history_is_averaged_over_the_time_that_a_guess_stood():
    rows = replace(guesses().take(np.array([0])), outcome=np.array([100.0]), markets={}, resolved=days([4]))
    history = History(np.array([60.0, 120.0]), np.array([0, 0]), days([0, 1]))
    [market] = results_of(rows, {"Exchange": history}, repeats="time-weighted").main.scores.markets
    assert market["brier"] == pytest.approx((40 + 3 * 20) / 4)


def conclusions(unit):
    """Everything that has no unit, and the figures that have one, divided by it."""
    analysis = results_of(guesses(unit), versus=["Cy", "Bram"]).main
    alike = replace(guesses(unit), probability=guesses(unit).markets["Exchange"] + unit * np.resize([3, -3], 300))
    comparisons = [
        analysis.head_to_head,
        *analysis.scores.baselines.values(),
        *(market for group in analysis.groups for market in group["markets"]),
        *results_of(alike).main.scores.markets,
    ]
    standings, leader = [one.standing for one in analysis.leaderboard.in_order()], analysis.leaderboard.leader
    words = [
        [(one["verdict"], one["settled"], one["questions_needed"]) for one in comparisons],
        [(one["name"], one["standing"], one["rank"], one["adjusted_rank"]) for one in standings],
        [leader[key] for key in ("name", "runner_up", "verdict", "settled", "contenders")],
        [analysis.summary.sentence, "level" in analysis.summary.detail, analysis.timeline.trend["verdict"]],
    ]
    figures = [end for one in comparisons for end in one["interval"]]
    figures += [one[key] for one in standings for key in ("relative_brier", "adjusted_brier")]
    return words, [figure / unit for figure in (*figures, analysis.crowd["brier"])]


@pytest.mark.parametrize("unit", UNITS)
def test_the_unit_changes_no_verdict_and_no_standing(unit):
    (words, figures), (scaled_words, scaled_figures) = conclusions(1), conclusions(unit)
    assert {"better", "unclear"} <= {verdict for verdict, *_ in words[0]}
    assert scaled_words == words
    assert scaled_figures == pytest.approx(figures, rel=1e-9)


@pytest.mark.parametrize("unit", [1, *UNITS])
def test_scores_that_differ_only_by_rounding_tie_in_any_unit(unit):
    rows = guesses(unit).take(np.arange(2 * QUESTIONS))
    guess, outcome = rows.probability[:QUESTIONS], rows.outcome[:QUESTIONS]
    mirrored = replace(rows, probability=np.concatenate([guess, 2 * outcome - guess]))
    assert results_of(mirrored).summary == "Bram and Ona share the lead."


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_it_is_shown_in_its_own_words_and_without_calibration(format):
    shown = render(results_of(guesses()), format)
    assert "Absolute error" in shown
    assert "Calibration" not in shown
    assert "Brier" not in shown.replace("Brierly", "")


def test_beside_yes_no_questions_it_is_scored_apart_and_counted_at_the_top_level():
    rows = guesses()
    yes_no = replace(rows.take(np.arange(2)), probability=np.array([0.7, 0.2]), outcome=np.array([1.0, 0]), markets={})
    results = results_of(ByKind({YES_NO: yes_no, GUESS: rows}, rows))
    report = results.to_dict()
    assert (report["brier"], report["set_aside"]["not_binary"]) == (pytest.approx(0.065), len(rows))
    assert "Guesses: Ona leads" in report["summary"]


def test_an_open_guess_is_listed():
    rows = guesses()
    status = np.where(rows.line == 2, Status.UNRESOLVED, rows.status)
    analysis = results_of(replace(rows, status=status, outcome=np.where(status, np.nan, rows.outcome))).main
    assert [(one["probability"], one["outcome"]) for one in analysis.open_forecasts] == [(rows.probability[0], None)]
