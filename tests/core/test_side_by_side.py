"""Every source side by side: by question, by day and by time left."""

import csv
import io
import json
import re
from random import Random

import pytest

from brierly.analysis import by_question
from brierly.analysis.by_day import by_day
from brierly.base.errors import BrierlyError
from brierly.frontends.page import browser
from brierly.frontends.page.examples import EXAMPLES
from brierly.operations.analyse import analyse
from brierly.views import formats, post, standings, tables
from brierly.views.question_table import QuestionTable
from brierly.views.time_left import missing_date
from brierly.views.view import View
from records import report, table

REPEATED = """question,date,probability,market,outcome
Q10,2026-01-03,0.9,0.6,1
Q10,2026-01-01,0.3,0.5,1
q2,2026-01-01,0.6,0.2,0
=Q3,2026-01-02,0.2,,0
"""
RIVALS = """question,forecaster,date,probability,market,outcome
Rain,Ben,2026-01-02,0.4,0.7,1
Rain,Ada,2026-01-01,0.8,0.6,1
Snow,Ada,2026-01-01,0.1,0.3,0
"""
MATCHES = """match,home,draw,away,odds home,odds draw,odds away,result
Elm v Oak,0.5,0.3,0.2,2.5,2.5,5,home
Ash v Fir,0.45,0.35,0.2,4,2,4,draw
"""


def questions(given, view=None, **options):
    return QuestionTable(analyse(given, options).main, view or View())


def ask(data=None, **request):
    return json.loads(browser.handle(json.dumps({"action": "score", "options": {}, "view": {}, **request}), data))


def test_the_list_has_each_last_forecast_with_its_price_in_the_order_of_the_names():
    listed = [
        (one["question"], one["probability"], one["markets"], one["brier"]) for one in report(REPEATED)["by_question"]
    ]
    assert listed == [
        ("=Q3", 0.2, {"market": None}, pytest.approx(0.04)),
        ("q2", 0.6, {"market": 0.2}, pytest.approx(0.36)),
        ("Q10", 0.9, {"market": 0.6}, pytest.approx(0.01)),
    ]


@pytest.mark.parametrize("most_alphabetical", [5000, 10], ids=["alphabetical", "by character codes"])
def test_the_order_of_the_rows_changes_neither_the_list_nor_any_sorted_table(most_alphabetical, monkeypatch):
    monkeypatch.setattr(by_question, "MOST_IN_ALPHABETICAL_ORDER", most_alphabetical)
    random = Random(1)
    rows = [
        (
            f"A long shared start {at}",
            who,
            f"2026-01-0{day}",
            random.randint(1, 9) / 10,
            random.randint(1, 9) / 10,
            at % 2,
        )
        for at in range(400)
        for who in "ABC"
        for day in random.sample(range(1, 5), 2)
    ]

    def shown(rows):
        analysis = analyse(table("question,forecaster,date,probability,market,outcome", rows), {}).main
        views = [
            View(sort=one.key, descending=way) for one in QuestionTable(analysis, View()).columns for way in (0, 1)
        ]
        firsts = [QuestionTable(analysis, view).first(7).rows for view in views]
        assert firsts == [QuestionTable(analysis, view).first(400).rows[:7] for view in views]
        listed = [{**one, "line": 0} for one in analysis.by_question.listing()]
        return listed, firsts, QuestionTable(analysis, View()).wins_and_losses()

    before = shown(rows)
    assert len(before[0]) == 1000
    assert before == shown(random.sample(rows, len(rows)))


def test_a_forecaster_stands_beside_the_market_with_right_calls_and_the_biggest_win_and_loss():
    found = questions(REPEATED)
    assert found.page.table.header == ["Question", "Forecast", "Market", "Result", "Lead over market"]
    assert found.page.table.rows == [
        ["=Q3", "20%", "–", "no", "–"],
        ["q2", "60%", "20%", "no", "−0.320"],
        ["Q10", "90%", "60%", "yes", "+0.150"],
    ]
    assert found.page.wrong_calls == {(1, 1)}
    assert found.right_calls() == [
        "Right calls, on the questions with a price: 1 of 2 for the forecasts and 2 of 2 for the market."
    ]
    win, loss = found.wins_and_losses()
    assert win == "Biggest win against the market: “Q10” (90% against 60%; result: yes)."
    assert "“q2” (60% against 20%; result: no)" in loss


@pytest.mark.parametrize(
    ("sort", "descending", "names"),
    [
        ("question", True, ["Q10", "q2", "=Q3"]),
        ("market:market", False, ["q2", "Q10", "=Q3"]),
        ("lead:market", True, ["Q10", "q2", "=Q3"]),
        ("result", True, ["Q10", "=Q3", "q2"]),
        ("a column of other input", True, ["=Q3", "q2", "Q10"]),
    ],
)
def test_sorting_leaves_what_has_no_value_last(sort, descending, names):
    assert [row[0] for row in questions(REPEATED, View(sort=sort, descending=descending)).first(3).rows] == names


def test_rivals_have_a_column_each_beside_the_price_at_the_latest_forecast():
    found = questions(RIVALS)
    assert found.page.table.header == ["Question", "Ada", "Ben", "Market", "Result"]
    assert found.page.table.rows == [["Rain", "80%", "40%", "70%", "yes"], ["Snow", "10%", "–", "30%", "no"]]
    assert found.right_calls_of_rivals().rows == [
        ["Ada", "Market", "2 of 2", "2 of 2"],
        ["Ben", "Market", "0 of 1", "1 of 1"],
    ]


def test_many_forecasters_are_cut_to_the_first_and_that_is_said():
    rows = [(f"Q{at}", f"F{who}", (who + 1) / 50, at % 2) for at in range(3) for who in range(40)]
    text = table("question,forecaster,probability,outcome", rows)
    assert "8 of 40 forecasters" in questions(text).notes
    assert questions(text, View(find="F39")).page.table.header == ["Question", "F39", "Result"]


def test_a_question_with_options_shows_what_was_given_to_its_outcome():
    found = questions(MATCHES)
    assert [row[:4] for row in found.page.table.rows] == [
        ["Ash v Fir", "35%", "50%", "draw"],
        ["Elm v Oak", "50%", "40%", "home"],
    ]
    assert found.page.wrong_calls == {(0, 1)}
    assert "1 of 2 for the forecasts and 1.5 of 2 for" in found.right_calls()[0]
    assert "counts in part" in found.right_calls()[1]
    assert [one["option"] for one in report(MATCHES)["choice"]["by_question"]] == ["draw", "home"]


def test_the_result_is_in_the_user_s_own_words():
    found = questions("race,p,market,winner\nElm,0.7,0.6,Teal\nOak,0.2,0.3,Amber", outcome="winner", yes="Teal")
    assert [row[3] for row in found.page.table.rows] == ["Teal", "Amber"]
    assert "the chance given to “Teal”" in found.meaning


def test_every_export_has_the_table_as_it_is_sorted():
    results, view = analyse(REPEATED, {}), View(sort="forecaster:Forecast", descending=True)
    assert re.findall(r"^\| (\S*[qQ]\d+) \|", formats.render(results, "markdown", view), re.M) == ["Q10", "q2", "=Q3"]
    saved = formats.render(results, "html", view).partition('class="by-question"')[2]
    assert saved.index("Q10") < saved.index("q2") < saved.index("=Q3")
    assert "Question by question" in formats.render(results, "text")
    assert questions(REPEATED, view).first(3) in post.blocks(results, view)
    rows = csv.DictReader(io.StringIO(formats.render(results, "csv", view)))
    assert [(row["name"], row["market"], row["probability"]) for row in rows if "question" in row["section"]] == [
        ("Q10", "", "0.9"),
        ("Q10", "market", "0.6"),
        ("q2", "", "0.6"),
        ("q2", "market", "0.2"),
        ("'=Q3", "", "0.2"),
    ]


def test_a_copy_for_a_spreadsheet_has_plain_numbers_and_no_formula():
    copied = ask(REPEATED.encode(), action="export", format="questions-for-spreadsheet")["text"]
    assert copied.splitlines()[1:3] == ["'=Q3\t0.2\t\tno\t", "q2\t0.6\t0.2\tno\t-0.32"]


def test_a_market_s_name_stays_text_in_markdown():
    text = EXAMPLES["markets"].make().replace("Market A", "Market <b>*A*")
    assert "<b>" not in formats.render(analyse(text, {}), "markdown").replace("\\<b\\>", "")


def test_a_short_list_keeps_the_table_folded_and_asks_for_no_date():
    shown = ask(REPEATED.encode())["result"]
    assert 'data-fold="questions"' in shown
    assert "by-question" not in shown
    assert "data-missing-date" not in shown


FORECASTS = "question,date,probability\nRain,2026-01-01,0.6\nRain,2026-01-04,0.9\nSnow,2026-01-02,0.3\n"
PRICES = "question,date,price\nRain,2026-01-01,0.5\nRain,2026-01-03,0.8\nSnow,2026-01-01,0.4\nRain,2026-01-09,1\n"
ANSWERS = "question,outcome,resolution date\nRain,1,2026-01-09\nSnow,0,2026-01-03\n"
AS_ONE_LOG = """question,forecaster,date,probability,outcome,resolution date
Rain,Ada,2026-01-01,0.6,1,2026-01-09
Rain,Ada,2026-01-04,0.9,1,2026-01-09
Snow,Ada,2026-01-02,0.3,0,2026-01-03
Rain,Kalshi,2026-01-01,0.5,1,2026-01-09
Rain,Kalshi,2026-01-03,0.8,1,2026-01-09
Snow,Kalshi,2026-01-01,0.4,0,2026-01-03
"""


@pytest.mark.parametrize("repeats", ["all", "time-weighted"])
@pytest.mark.parametrize(
    ("given", "options"),
    [({"mine.csv": FORECASTS, "prices.csv": PRICES, "key.csv": ANSWERS}, {}), (AS_ONE_LOG, {"market": ["Kalshi"]})],
    ids=["a file of prices", "a forecaster as the market"],
)
def test_each_day_scores_what_stood_on_it_until_the_question_resolved(given, options, repeats):
    analysis = analyse(given, {**options, "repeats": repeats}).main
    [market] = analysis.scores.prices
    days = by_day(analysis, [None], [market])
    assert days.questions.tolist() == [1, 2, 2, 1]
    assert days.forecasters[None] == pytest.approx([0.16, (0.16 + 0.09) / 2, (0.16 + 0.09) / 2, 0.01])
    # On the third day the price moved, with no new forecast.
    assert days.markets[market] == pytest.approx([0.25, (0.25 + 0.16) / 2, (0.04 + 0.16) / 2, 0.04])


def test_the_last_day_agrees_with_the_last_forecasts():
    results = analyse(EXAMPLES["markets"].make(), {})
    days = by_day(results.main, [None], ["Market A"])
    at_last = results.to_dict()["markets"][0]["at_last"]
    assert days.forecasters[None][-1] == pytest.approx(at_last["own_brier"])
    assert days.markets["Market A"][-1] == pytest.approx(at_last["brier"])


def without(*names):
    """Return the example of races without some of its columns."""
    rows = [line.split(",") for line in EXAMPLES["markets"].make().splitlines()]
    kept = [at for at, name in enumerate(rows[0]) if name not in names]
    return "\n".join(",".join(row[at] for at in kept) for row in rows)


@pytest.mark.parametrize(
    ("dropped", "role"), [((), None), (("Date",), "date"), (("Resolution date",), "resolution_date")]
)
def test_the_missing_date_is_named(dropped, role):
    found = missing_date(analyse(without(*dropped), {}).main)
    assert (found and found.role) == role


def test_one_day_given_for_all_questions_does_what_a_column_of_it_does():
    given = report(without("Resolution date"), resolved_on="2025-11-04")
    assert given["markets"] == report(without())["markets"]
    assert len(given["markets"][0]["by_lead_time"]) == 5
    assert "resolved on 2025-11-04" in given["reading"]["summary"]
    assert report(without(), resolved_on="2030-01-01")["markets"] == given["markets"]
    assert report(without("Resolution date"), resolved_on="2025-11-02")["skipped"]["void"] == 24
    with pytest.raises(BrierlyError, match="“soon”, is not a clear date"):
        report(without(), resolved_on="soon")


def test_the_leaderboard_gives_each_verdict_against_the_market():
    rows = [
        (f"Q{at}", who, chance if at % 2 else 1 - chance, 0.7 if at % 2 else 0.3, at % 2)
        for at in range(60)
        for who, chance in (("Ada", 0.95), ("Ben", 0.25))
    ]
    analysis = analyse(table("question,forecaster,probability,market,outcome", rows), {}).main
    board = standings.table(analysis, analysis.leaderboard.in_order())
    ada, ben = (row[board.header.index("Verdict vs market")] for row in board.rows[:2])
    assert "better" in ada
    assert "worse" in ben
    assert ask(RIVALS.encode())["result"].count('data-set="only"') == 2, "only the names choose a forecaster"


def test_a_tag_s_skill_stands_beside_its_own_score_on_the_rows_with_a_price():
    analysis = analyse("tag,probability,outcome,market\na,0.9,1,0.8\na,0.1,1,\nb,0.6,1,0.5", {}).main
    shown = tables.slices("By tag", "Tag", analysis.groups, analysis.kind)
    row = dict(zip(shown.header, shown.rows[0], strict=True))
    assert (row["Brier"], row["Own Brier on those"], row["Market on those"]) == ("0.410", "0.010", "0.040")
    assert (row["Priced by Market"], row["Skill vs Market"]) == ("1", "+75.0%")


def test_a_forecaster_who_met_no_price_has_no_blend_and_no_right_calls():
    text = f"{RIVALS}Snow,Cy,2026-01-01,0.2,,0\n"
    assert next(one for one in report(text)["forecasters"] if one["name"] == "Cy")["markets"][0]["blend"] is None
    assert [row[0] for row in questions(text).right_calls_of_rivals().rows] == ["Ada", "Ben"]
