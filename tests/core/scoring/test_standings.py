import csv
import io
import json
import random

import numpy as np
import pytest

import brierly
from brierly.frontends.page import browser
from brierly.operations.analyse import analyse
from brierly.scoring.student import t_beyond
from brierly.scoring.tournament.challenges import challenges
from brierly.views.canvas import told_apart
from records import report, table


def tournament(people, questions=40):
    """`people` holds each one's probability for what happens, and the questions that they answer."""
    rows = [
        (f"Q{q}", name, round(p if q % 2 else 1 - p, 4), q % 2, "ab"[q % 3 == 0])
        for name, (p, *answered) in people.items()
        for q in (answered[0] if answered else range(questions))
    ]
    return table("question,forecaster,probability,outcome,tag", rows)


SKIPS = tournament({"Ona": (0.8,), "Bram": (0.7,), "Ida": (0.5,), "Cy": (0.99, [1, 2])})


def test_a_few_easy_answers_win_the_plain_rank_and_not_the_standings():
    result = report(SKIPS)
    first = result["forecasters"][0]
    assert (first["name"], first["rank"], first["standing"]) == ("Cy", 1, 3)
    assert first["relative_brier"] == pytest.approx(2 * (0.0001 - (0.0001 + 0.04 + 0.09 + 0.25) / 4) / 40)
    assert result["summary"].startswith("Ona leads")
    assert "Ona" in brierly.score_file(SKIPS.encode()).render().split("Leaderboard")[1].splitlines()[2]


def test_people_with_no_question_in_common_share_no_lead():
    result = report(tournament({"Ona": (0.9, range(20)), "Bram": (0.4, range(20, 40))}))
    assert ("lead" in result["summary"], "base rate" in result["summary"]) == (False, True)
    assert "not rivals" in result["summary_detail"]
    assert sorted(one["name"] for one in result["forecasters"]) == ["Bram", "Ona"]


def test_a_post_opens_with_the_standings():
    post = json.loads(browser.handle(json.dumps({"action": "post", "options": {}}), SKIPS.encode()))["text"]
    headline, _, standings, *rest = post.split("\n\n")
    assert (headline.startswith("Ona leads"), "| 1 | Ona |" in standings) == (True, True)
    assert rest[1].startswith("The average Brier score is")


def test_one_forecasters_view_has_their_standing_among_all():
    result = report(SKIPS, only="cy")
    assert (result["forecasters"][0]["standing"], result["leader"]["name"]) == (3, "Ona")
    assert "Cy stands 3rd of 4 forecasters" in result["summary_detail"]


@pytest.mark.parametrize(
    ("people", "questions", "verdicts", "contenders", "sentence"),
    [
        ({"Ona": (0.8,), "Bram": (0.79,), "Ida": (0.4,)}, 12, ("unclear", "unclear"), 1, "but it could be luck"),
        ({"Ona": (0.8,), "Bram": (0.6,), "Ida": (0.4,)}, 24, ("better", "unclear"), 0, "and probably not by luck"),
        ({"Ona": (0.8,), "Bram": (0.6,), "Ida": (0.4,)}, 200, ("better", "better"), 0, "and that is settled"),
        ({"Ona": (0.8,), "Bram": (0.7,), "Cy": (0.1, [1])}, 400, ("unclear", "unclear"), 1, "but it could be luck"),
    ],
)
def test_the_lead_has_three_strengths(people, questions, verdicts, contenders, sentence):
    result = report(tournament(people, questions))
    leader = result["leader"]
    assert (leader["verdict"], leader["settled"], leader["contenders"]) == (*verdicts, contenders)
    assert result["summary"] == f"Ona leads, {sentence}."


@pytest.mark.parametrize("seed", range(8))
def test_all_challenges_at_once_are_the_head_to_heads(seed):
    draw = random.Random(seed)
    outcomes = [draw.randrange(2) for _ in range(40)]
    rows = [
        (f"Q{q}", who, round(draw.uniform(0.05, 0.95), 2), y, q // 3, 1 + q % 4)
        for q, y in enumerate(outcomes)
        for who in "ABCD"
        for _ in range(draw.randrange(3))
    ]
    unused = {role: "none" for role, bit in (("cluster", 1), ("weight", 2)) if seed & bit}
    board = analyse(table("question,forecaster,p,outcome,cluster,weight", rows), unused).main.leaderboard
    found = challenges(board.entries, 0)
    for other in (1, 2, 3):
        duel = board.head_to_head([board.names[0], board.names[other]])
        margin = t_beyond(found.clusters[other] - 1, 0.025) * found.error[other]
        assert duel["interval"] == pytest.approx(-found.lead[other] + np.array([-margin, margin]), abs=1e-10)
        assert duel["anytime_interval"][1] == pytest.approx(found.anytime[other] - found.lead[other], abs=1e-10)


@pytest.mark.parametrize(
    ("tens", "sentence"),
    [
        (1, "Too early to tell whether you are better than the market."),
        (5, "You are probably better than the market."),
        (20, "You are better than the market, and that is settled."),
    ],
)
def test_the_headline_has_three_strengths_and_no_number(tens, sentence):
    result = report(("0.8,1,0.5\n" * 8 + "0.8,0,0.5\n" * 2) * tens)
    assert result["summary"] == sentence
    assert "0.160" in result["summary_detail"]
    assert "more question" not in result["summary_detail"]


def test_the_headline_speaks_of_every_market_in_any_order_but_not_of_one_with_two_prices():
    columns = {
        "Kalshi": lambda q: 0.5,
        "Polymarket": lambda q: 0.8 if q % 2 else 0.2,
        "Manifold": lambda q: 0.5 if q < 2 else "",
    }
    said = set()
    for order in (list(columns), list(columns)[::-1]):
        rows = [(0.8 if q % 2 else 0.2, q % 2, *(columns[name](q) for name in order)) for q in range(60)]
        result = report(table(f"p,outcome,{','.join(order)}", rows))
        said.add((result["summary"], result["summary_detail"]))
    [(sentence, detail)] = said
    assert sentence == "You are better than Kalshi, and that is settled; too early to tell against Polymarket."
    assert "Manifold has prices for only 2 forecasts" in detail


def crowd(rows, **options):
    dated = [("Dam", who, f"2026-01-{day:02}", p, 1, "2026-01-11") for who, day, p in rows]
    return report(table("question,forecaster,date,p,outcome,resolved_on", dated), **options)["crowd"]


def test_the_crowd_is_on_the_footing_of_each_repeat_rule():
    rows = [("Ona", 1, 0.2), ("Bram", 3, 0.8), ("Ona", 9, 0.8)]
    assert (crowd(rows)["forecasts"], crowd(rows)["brier"]) == (3, pytest.approx((0.64 + 0.25 + 0.04) / 3))
    assert crowd(rows, repeats="time-weighted")["brier"] == pytest.approx(0.2 * 0.64 + 0.6 * 0.25 + 0.2 * 0.04)
    assert [crowd(rows, repeats=rule)["brier"] for rule in ("first", "last")] == pytest.approx([0.25, 0.04])


def test_the_folded_table_has_a_row_for_each_level_up_to_twelve():
    folded = report("20%,no\n80%,no\n80%,yes\n30%,no\n70%,yes\n50%,yes")["folded"]
    assert [(one["confidence"], one["n"], one["hits"]) for one in folded] == [(0.5, 1, 1), (0.7, 2, 2), (0.8, 3, 2)]
    assert report("\n".join(f"{60 + level}%,yes" for level in range(13)))["folded"] is None


def test_an_undated_forecast_does_not_turn_an_improving_record_round():
    rows = [(f"2026-{1 + q // 20:02}-{1 + q % 20:02}", 0.4 if q < 20 else 0.9, 1) for q in range(40)][::-1]
    results = analyse(table("date,p,outcome", [*rows, ("", 0.5, 0)]), {})
    so_far = results.main.timeline.running.own
    assert (so_far[0], so_far[-1], results.main.timeline.undated) == (pytest.approx(0.36), pytest.approx(0.185), 1)
    assert results.to_dict()["trend"]["verdict"] == "better"


def test_the_running_lead_ends_at_the_reported_interval():
    kind = analyse(SKIPS, {}).main
    rival = kind.scores.baselines["coin_flip"]
    so_far = kind.timeline.lead_over(rival)
    assert -so_far.lead[-1] + so_far.margin[-1] == pytest.approx(rival["anytime_interval"][1])


def test_the_untagged_are_a_group_and_a_filter():
    text = "tag,p,outcome\nsport,0.7,1\n,0.2,0\n,0.4,0"
    assert [(one["name"], one["n"]) for one in report(text)["groups"]] == [("(untagged)", 2), ("sport", 1)]
    assert report(text, tag="(untagged)")["n"] == 2


def test_names_that_start_alike_keep_their_difference_in_a_chart():
    labels = told_apart(["1. Forecasting Society of Elmstead", "2. Forecasting Society of Oakham", "3. Ona"], 21)
    assert [("Elm" in labels[0]), ("Oak" in labels[1]), labels[2], max(map(len, labels))] == [True, True, "3. Ona", 21]


def exported(format, **view):
    text = SKIPS + "Later,Ona,0.3,,a\n"
    request = {"action": "export", "options": {"tag": "a"}, "view": view, "format": format}
    return json.loads(browser.handle(json.dumps(request), text.encode()))["text"]


@pytest.mark.parametrize("format", ["markdown", "html", "csv", "json"])
def test_every_export_says_what_was_scored_and_agrees_with_the_screen(format):
    text = exported(format, order="rank", versus=["Ida", "Bram"], calibration_group="9")
    assert "Limited to the tag “a”" in (json.loads(text)["reading"]["summary"] if format == "json" else text)
    assert "Later" in text
    assert "--only" not in text
    if format == "json":
        [shown] = json.loads(text)["shown"]
        assert (shown["order"][0], shown["head_to_head"]["own_name"], len(shown["range"]["forecasts"])) == (
            "Cy",
            "Ida",
            1,
        )
    elif format == "csv":
        rows = list(csv.DictReader(io.StringIO(text)))
        first = {row["section"]: row for row in reversed(rows)}
        assert [first["forecaster"]["name"], first["head_to_head"]["own_name"], first["in_range"]["name"]] == [
            "Cy",
            "Ida",
            "Q1",
        ]
    else:
        board = text[text.index("Leaderboard") :]
        assert board.index("Cy") < board.index("Ona")
        assert "Ida is" in text
        assert "The forecasts in 90–100%" in text


def test_an_export_has_the_head_to_head_of_the_first_two_unasked():
    assert "Head to head, on the questions both answered: " in exported("markdown")
    assert json.loads(exported("json"))["head_to_head"]["own_name"] == "Ona"


def test_shared_questions_are_offered_only_when_there_are_ten():
    for shared, offers in ((9, 0), (10, 1)):
        [notice] = report(tournament({"Ona": (0.8,), "Cy": (0.9, range(shared))}))["notices"]
        assert (notice["code"], len(notice["answers"])) == ("different-questions", offers)
