"""Forecasts, answers and prices in separate files give the figures of one table."""

import io
import json
import zipfile

import pytest

import brierly
from records import report, table
from twelve import BRIER, LABELS, MARKET_BRIER, OUTCOMES, PERCENTS, PRICES, asked, is_right, written


def backwards(text):
    header, *lines = text.split("\n")
    return "\n".join([header, *reversed(lines)])


MINE = written("{label},{p}", "question,probability")
KEY = backwards(written("{label},{yn}", "question,outcome"))
DATED = written("{label},2026-02-01,{p},{y}", "question,date,p,outcome")
PAIRS = "{odd:Oslo|Bergen},2026-01-{pair:02}"


def codes(result):
    return [notice["code"] for notice in result["notices"]]


@pytest.mark.parametrize(
    ("forecasts", "answers"),
    [
        (MINE, KEY.upper().replace(",", " , ")),
        (written("{label},{pct}", "Gist,Hunch"), backwards(written("{yn},{label}", "Zed,Kappa"))),
        (written("{label},{p}"), written("{label},{y}")),
        (written("Item {i},{p}", "question,p"), backwards(written("Item {i},{y}", "question,outcome"))),
        (written("Match {i}: {pct}%"), written("Match {i}: {yn}")),
        (written("Day {i},{pct}", "Gist,Hunch"), written("Day {i},{yn}", "Zed,Kappa")),
        (written("- {label} {pct}%"), written("{label}: {yn}")),
        (written("{i},{p}", "id,target"), backwards(written("{i},{y}", "id,target"))),
        (written("g{i},{p}", "ID,Pred"), backwards(written("g{i},{y},Public", "ID,Pred,Usage"))),
        (written("2026-01-{i:02},{p}", "date,pop"), backwards(written("{i} Jan 2026,{y}", "day,observed"))),
        (written(PAIRS + ",{p}", "city,date,pop"), backwards(written(PAIRS + ",{y}", "station,day,rained"))),
        (
            written("{i},{label},{p}", ",q,p"),
            "\n".join(f"{at or ''},{line}" for at, line in enumerate(KEY.split("\n"))),
        ),
        (written("{label},{likely:Yes|No},{sure}", "question,pick,confidence"), KEY),
        (written("{label},{p},", "question,p,outcome"), KEY),
        (json.dumps(dict(zip(LABELS, PERCENTS, strict=True))), json.dumps(dict(zip(LABELS, OUTCOMES, strict=True)))),
    ],
)
def test_two_tables_meet_on_the_values_they_share(forecasts, answers):
    for files in ({"mine": forecasts, "key": answers}, {"key": answers, "mine": forecasts}):
        result, questions = asked(files)
        assert (is_right(result), questions, result["problems"]) == (True, {}, [])
        assert "12 of 12 questions have an answer" in result["reading"]["summary"]


def test_answers_may_come_in_parts_or_through_a_list_of_titles():
    header, *lines = KEY.split("\n")
    assert is_right(report({"a": MINE, "b": "\n".join([header, *lines[:5]]), "c": "\n".join(["q,result", *lines[5:]])}))
    result = report(
        {"a": written("x{i},{p}", "id,p"), "b": KEY, "c": written("x{i},{label},{odd:a|b}", "id,title,tag")}
    )
    assert is_right(result)
    assert (result["costliest"][0]["question"], len(result["groups"])) == ("Fair is held", 2)


def test_a_misspelt_name_is_matched_only_when_the_user_says_so():
    files = {"mine.csv": MINE, "key.csv": KEY.replace("Bees swarm", "Bees swam")}
    result = report(files)
    assert (result["n"], result["skipped"]["unresolved"]) == (11, 1)
    assert result["unmatched"] == {"forecasts": ["Bees swarm"], "answers": ["Bees swam"], "prices": []}
    assert codes(result) == ["no-answer", "spare-answers"]
    [suggestion] = result["notices"][0]["answers"]
    assert is_right(report(files, **suggestion["options"]))


@pytest.mark.parametrize(("line", "cause"), [("Gate mended,no", "contradicts"), ("Hay is in,maybe", "“maybe”")])
def test_a_bad_answer_is_one_problem_in_its_own_file(line, cause):
    mine = f"{MINE}\nHay is in,0.5"
    result = report({"a.csv": mine, "b.csv": mine, "key.csv": f"{KEY}\n{line}"})
    [problem] = result["problems"]
    assert (problem["file"], problem["line"], result["skipped"]["invalid"]) == ("key.csv", 14, 2)
    assert cause in problem["message"]


def test_a_bad_forecast_names_its_own_file_and_line():
    result = report({"a.csv": MINE, "b.csv": MINE.replace("0.6\n", "120%\n"), "key.csv": KEY})
    assert [(problem["file"], problem["line"]) for problem in result["problems"]] == [("b.csv", 3)]


def test_a_file_s_name_stands_in_for_the_forecaster_or_the_question():
    result = report({"ona.csv": MINE, "bram.csv": written("{cents}%,{label}", "Chance,Event"), "key.csv": KEY})
    assert {one["name"]: one["brier"] for one in result["forecasters"]} == {"ona": BRIER, "bram": MARKET_BRIER}
    assert (result["questions"], codes(result)) == (12, ["file-names"])
    by_question = {f"{label}.csv": f"name,probability\nAda,{p}%" for label, p in zip(LABELS, PERCENTS, strict=True)}
    assert is_right(report({**by_question, "key.csv": KEY}))


def test_files_with_no_question_in_common_are_one_record():
    first = written("{label},{p},{y}", "q,p,outcome").split("\n")[:7]
    second = ["result,question,prob", *written("{yn},{label},{pct}%").split("\n")[6:]]
    result = report({"jan.csv": "\n".join(first), "feb.csv": "\n".join(second)})
    assert (is_right(result), result["forecasters"], codes(result)) == (True, [], ["stacked"])


def test_no_file_is_passed_over_without_a_word():
    result = report({"mine.csv": MINE, "key.csv": KEY, "readme.txt": "These are my forecasts.\nEnjoy."})
    assert [one["kind"] for one in result["reading"]["files"]] == ["forecasts", "answers", "unused"]
    assert (is_right(result), codes(result)) == (True, ["unused-file"])


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ({"a.csv": MINE, "b.csv": written("Item {i},{yn}", "question,outcome")}, "no-key", "no question in common"),
        ({"a.csv": KEY, "b.csv": KEY}, "no-forecasts", "a.csv"),
        ({"a.csv": MINE, "b.pdf": b"%PDF-1.4"}, "not-data", "In “b.pdf”"),
    ],
)
def test_files_that_do_not_go_together_are_refused_by_name(files, code, words):
    with pytest.raises(brierly.BrierlyError, match=words) as refusal:
        report(files)
    assert refusal.value.code == code


def history(price):
    return f"Date (UTC),Price\n2026-01-20 00:00,{price / 100}\n2026-02-20 00:00,0.99"


@pytest.mark.parametrize(
    "prices",
    [
        {
            "px.csv": written(
                "{label},2026-01-20,{price},{not_price}\n{label},2026-02-02,1,0", "market,time,yes_price,no_price"
            )
        },
        {"px.csv": written("{label},1768867200,{cents}\n{label},1771545600,99", "contract,t,close")},
        {"px.csv": table(f"timestamp,{','.join(LABELS)}", [("2026-01-20", *PRICES), ("2026-02-20", *[99] * 12)])},
        {f"{label}.csv": history(price) for label, price in zip(LABELS, PRICES, strict=True)},
    ],
)
def test_a_forecast_meets_the_latest_price_before_it(prices):
    result = report({"mine.csv": DATED, **prices})
    assert is_right(result, with_market=True)
    assert (result["markets"][0]["price_age_days"], result["forecasters"]) == (12, [])


def test_a_forecast_with_no_date_meets_no_price_of_a_history():
    prices = written("{label},2026-01-20,{price}\n{label},2026-03-20,{y}", "question,date,price")
    result = report({"mine.csv": MINE, "key.csv": KEY, "kalshi.csv": prices})
    assert (result["brier"], result["markets"][0]["n"]) == (BRIER, 0)
    assert "undated" in codes(result)


def test_old_prices_and_prices_on_other_questions_are_pointed_out():
    prices = written("{label},2025-11-01,{price}", "question,date,price", "Hay,2025-11-01,0.5")
    result = report({"mine.csv": DATED, "kalshi.csv": prices})
    assert (result["markets"][0]["price_age_days"], result["unmatched"]["prices"]) == (92, ["Hay"])
    assert codes(result) == ["spare-prices", "stale-prices"]


def test_prices_beside_picks_are_said_to_be_for_the_pick():
    picks = written("{label},{likely:Yes|No},{sure},{yn}", "question,pick,confidence,outcome")
    assert "prices-of-picks" in codes(
        report({"mine.csv": picks, "px.csv": written("{label},{price}", "question,price")})
    )


def test_what_a_file_holds_can_be_said():
    files = {"mine.csv": MINE, "other.csv": written("{label},{price}", "question,probability"), "key.csv": KEY}
    assert is_right(report(files, kind=["other.csv=prices"]), with_market=True)
    assert is_right(report(files, kind=["other.csv=unused"]))


def test_the_files_of_a_zip_complete_each_other():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("round/mine.csv", MINE)
        files.writestr("round/key.csv", KEY)
    assert is_right(report(archive.getvalue()))


def test_python_and_the_operation_take_several(tmp_path):
    (tmp_path / "mine.csv").write_text(MINE)
    assert brierly.score_file([tmp_path / "mine.csv", KEY.encode()]).brier == BRIER
    assert brierly.score_forecasts(texts={"mine": MINE, "key": KEY})["brier"] == BRIER


@pytest.mark.parametrize("forecasts", [MINE, table(f"Name,{','.join(LABELS)}", [("Ada", *PERCENTS)])])
def test_names_that_all_differ_a_little_can_be_paired_at_once(forecasts):
    files = {"mine.csv": forecasts, "key.csv": written("{label}?,{yn}", "question,outcome")}
    assert is_right(report(files, **asked(files)[1]["no-key"][0]["options"]))


def test_a_key_with_probabilities_of_its_own_is_a_forecaster_until_the_user_says_otherwise():
    files = {"mine.csv": MINE, "key.csv": written("{label},{yn},{price}", "question,resolution,probability")}
    [notice] = report(files)["notices"]
    assert is_right(report(files, **notice["answers"][1]["options"]))


def test_a_list_of_entrants_answers_nothing():
    mine = written("Ada,{label},{p}", "name,question,p")
    result = report({"mine.csv": mine, "key.csv": KEY, "people.csv": "name,member\nAda,yes\nBen,no"})
    assert (is_right(result), codes(result)) == (True, ["unused-file"])


def test_a_key_may_hold_a_market_but_not_its_final_price():
    key = written("{label},{yn},{price},{happened:0.99|0.01}", "question,outcome,community,last_price")
    result = report({"mine.csv": MINE, "key.csv": key})
    assert (is_right(result, with_market=True), result["reading"]["unused"]) == (True, ["last_price"])
