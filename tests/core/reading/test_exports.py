"""Fatebook's CSV, Metaculus's ZIP, and other ZIP files."""

import io
import struct
import zipfile

import pytest

from brierly import BrierlyError, score_file
from records import read, report, table

QUESTIONS = """Question ID,Question Title,Question Type,Actual Close Time,Resolution
1,Rain?,binary,2026-01-11 00:00:00+00:00,yes
2,How many?,numeric,2026-01-11 00:00:00+00:00,4.5
3,Odd?,binary,2026-01-11 00:00:00+00:00,annulled
4,Later?,binary,
"""
COLUMNS = "Question ID,Forecaster Username,Start Time,End Time,Probability Yes,Continuous CDF\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def notices(result):
    return {notice["code"]: notice for notice in result["notices"]}


def metaculus(*rows):
    def time(day):
        return f"2026-01-{day:02} 00:00:00.000000+00:00" if day else ""

    lines = [f"{question},{who},{time(start)},{time(end)},{p}" for question, who, start, end, p in rows]
    return zipped({"export/question_data.csv": QUESTIONS, "export/forecast_data.csv": COLUMNS + "\n".join(lines)})


def test_metaculus_accounts_for_every_kind_of_row():
    rows = [(1, "A", 1, 3, 0.5), (1, "A", 3, None, 0.9), (1, "A", 12, None, 1), (2, "A", 1, None, "")]
    result = score_file(metaculus(*rows, (3, "A", 1, None, 0.5), (4, "A", 1, None, 0.5))).to_dict()
    assert result["brier"] == pytest.approx(0.2 * 0.25 + 0.8 * 0.01)
    assert result["skipped"] == {"unresolved": 1, "void": 2, "missing": 0, "invalid": 0}
    assert result["set_aside"]["not_binary"] == 1
    assert {"platform", "not-binary"} <= notices(result).keys()


def test_a_withdrawn_forecast_stands_only_until_its_end():
    assert score_file(metaculus((1, "A", 1, 2, 0.5), (1, "A", 8, None, 0.9))).brier == pytest.approx(0.07)


def test_the_crowds_are_markets():
    crowds = [(1, "recency_weighted", 1, 5, 0.6), (1, "recency_weighted", 5, None, 0.99), (1, "unweighted", 1, 0, 0.7)]
    result = score_file(metaculus((1, "A", 2, None, 0.9), *crowds)).to_dict()
    assert result["n"] == 1
    briers = {market["name"]: market["brier"] for market in result["markets"]}
    assert briers == pytest.approx({"recency_weighted": (3 * 0.16 + 6 * 0.0001) / 9, "unweighted": 0.09})


def test_a_forecast_on_an_unknown_question_is_a_problem():
    with pytest.warns(UserWarning, match="line 3: Question “9” is not in question_data"):
        score_file(metaculus((1, "A", 1, None, 0.9), (9, "A", 1, None, 0.9)))


@pytest.mark.parametrize("pack", [str.encode, lambda text: zipped({"forecast_data.csv": text})])
def test_the_forecast_file_alone_has_no_outcomes(pack):
    with pytest.raises(BrierlyError, match="no outcomes"):
        score_file(pack(COLUMNS + "1,A,2026-01-01,,0.5"))


def opens_on_the_fifth(*rows, name="Forecaster Username", categories="[]"):
    """One question that closes on the 11th. Every row is a cell short, as it is for an open question."""

    def time(day):
        return f"2026-01-{day:02} 00:00:00+00:00" if day else ""

    question = (1, "binary", f'"{categories}"', time(5), time(11), "yes")
    header = f"Question ID,{name},Start Time,End Time,Probability Yes,Probability Yes Per Category,PDF at Resolution"
    cells = [
        (1, who, time(start), time(end), *(("", f'"{p}"') if isinstance(p, str) else (p, "")))
        for who, start, end, p in rows
    ]
    questions = table("Question ID,Question Type,Categories,Open Time,Actual Close Time,Resolution", [question])
    return zipped({"question_data.csv": questions, "forecast_data.csv": table(header, cells)})


def test_an_anonymised_download():
    name = "Forecaster (Anonymized)"
    result = report(opens_on_the_fifth(("9f" * 32, 5, None, 0.8), ("unweighted", 5, None, 0.7), name=name))
    assert (result["brier"], result["markets"][0]["brier"]) == pytest.approx((0.04, 0.09))
    with pytest.raises(BrierlyError, match="no outcomes"):
        report(COLUMNS.replace("Forecaster Username", name) + "1,9f,2026-01-01,,0.5")


@pytest.mark.parametrize(
    ("rows", "options", "brier", "void"),
    [
        ([("A", 1, 8, 0.5), ("A", 8, None, 0.9)], {}, (0.25 + 0.01) / 2, 0),
        ([("A", 1, 5, 0.1), ("A", 5, None, 0.9)], {}, 0.01, 1),
        ([("A", 3, None, 0.9), ("A", 1, None, 0.1)], {"repeats": "all"}, 0.01, 1),
        ([("A", 1, 2, 0.1), ("A", 2, 7, 0.8), ("A", 7, None, 0.9)], {"repeats": "first"}, 0.04, 1),
        ([("A", 1, 2, 0.1), ("B", 6, None, 0.9)], {}, 0.01, 1),
    ],
)
def test_nothing_counts_before_the_opening(rows, options, brier, void):
    result = report(opens_on_the_fifth(*rows), **options)
    assert (result["brier"], result["skipped"]["void"]) == (pytest.approx(brier), void)
    assert "before-opening" in notices(result)


def test_the_crowd_counts_from_the_opening_too():
    crowd = [("unweighted", 1, 3, 0.1), ("unweighted", 3, 7, 0.4), ("unweighted", 7, None, 0.7)]
    result = report(opens_on_the_fifth(("A", 1, None, 0.8), *crowd))
    assert result["markets"][0]["brier"] == pytest.approx((2 * 0.36 + 4 * 0.09) / 6)
    assert not any(result["skipped"].values())


@pytest.mark.parametrize("pair", ["[0.25, 0.75]", "[0.2, 0.6]", "[0.25 0.75]", "[np.float64(0.25), np.float64(0.75)]"])
def test_the_geometric_mean_is_a_crowd(pair):
    result = report(opens_on_the_fifth(("A", 5, None, 0.8), ("geometric_mean", 5, None, pair)))
    assert [(one["name"], one["brier"]) for one in result["markets"]] == [("geometric_mean", pytest.approx(0.0625))]
    assert (result["n"], result["problems"]) == (1, [])


@pytest.mark.parametrize(
    ("categories", "tags"),
    [("[]", []), ("Sport", ["Sport"]), ("""['Law, Order', ""Women's Sport""]""", ["Law, Order", "Women's Sport"])],
)
def test_categories_are_tags(categories, tags):
    result = report(opens_on_the_fifth(("A", 5, None, 0.8), categories=categories))
    assert [group["name"] for group in result["groups"]] == tags


def fatebook(*rows, last="Your Brier score for this question"):
    header = f"Question title,Multiple choice option,Forecast created by,Forecast (scale = 0-1),Resolution,{last}"
    return table(header, rows)


RAIN = ("Rain?", "", "Ona", 0.8, "YES", 0.08)


def who_wins(person, score="", winner="NO"):
    return [("Who?", "Elm", person, 0.9, winner, score), ("Who?", "Oak", person, 0.1, "NO", score)]


@pytest.mark.parametrize(
    ("rows", "brier", "void", "code"),
    [
        (who_wins("Ona"), 0.04, 2, "ambiguous-choice"),
        (who_wins("Ona") + who_wins("Bram"), 0.04, 4, "ambiguous-choice"),
        (who_wins("Ona", score=0.82), (0.04 + 0.81 + 0.01) / 3, 0, None),
        (who_wins("Ona", winner="YES"), (0.04 + 0.01 + 0.01) / 3, 0, None),
        (who_wins("Bram"), (0.04 + 0.81 + 0.01) / 3, 0, "no-option-happened"),
        ([("Snow?", "", "Ona", 0.4, "NO", "")], (0.04 + 0.16) / 2, 0, None),
    ],
)
def test_a_multiple_choice_question_resolved_as_ambiguous_is_void(rows, brier, void, code):
    result = report(fatebook(RAIN, *rows))
    assert (result["brier"], result["skipped"]["void"]) == (pytest.approx(brier), void)
    assert notices(result).keys() & {"ambiguous-choice", "no-option-happened"} == {code} - {None}


def test_without_fatebooks_own_score_nothing_is_taken_as_ambiguous():
    result = report(fatebook(*who_wins("Ona"), last="Question notes"))
    assert (result["n"], "no-option-happened" in notices(result)) == (2, True)


@pytest.mark.parametrize(
    ("rows", "offered"),
    [
        ([("Snow?", "", "Ona", 0.4, "NO", 0.32)], ["Ona"]),
        ([("Snow?", "", "Bram", 0.4, "NO", "")], ["Ona"]),
        ([], ["Bram", "Ona"]),
    ],
)
def test_the_exporter_is_offered_alone(rows, offered):
    text = fatebook(("Rain?", "", "Bram", 0.5, "YES", 0.08), RAIN, *rows)
    answers = notices(report(text))["exporter"]["answers"]
    assert [answer["args"] for answer in answers] == [["--only", name] for name in offered]
    assert "exporter" not in notices(report(text, only="Ona"))


def test_one_persons_export_says_only_that_the_scale_is_double():
    assert [(code, "double" in one["message"]) for code, one in notices(report(fatebook(RAIN))).items()] == [
        ("platform", True)
    ]


def test_fatebooks_tags_may_hold_commas():
    rows = [("Rain?", "", "Ona", 0.8, "YES", '"Home, garden; work"'), ("Snow?", "", "Ona", 0.4, "NO", "work")]
    text = fatebook(*rows, last="Question tags")
    assert [(group["name"], group["n"]) for group in report(text)["groups"]] == [("work", 2), ("Home, garden", 1)]
    assert report(text, tag="home, garden")["brier"] == pytest.approx(0.04)


@pytest.mark.parametrize("ending", ["Resolution,Resolved at", "Question resolution,Question resolved at"])
def test_a_fatebook_question_is_its_title_time_and_option(ending):
    header = "Question title,Multiple choice option,Forecast (scale = 0-1),Forecast created at,Question created at"
    rows = [
        ("Who?", "Ann", 0.5, 1, 1, "YES"),
        ("Who?", "Ann", 0.9, 6, 1, "YES"),
        ("Who?", "Bob", 0.2, 1, 1, "NO"),
        ("Who?", "Bob", 0.4, 2, 2, "NO"),
    ]
    time = "2025-03-{:02} 09:05:7".format
    lines = [f'"{q}",{option},{p},{time(made)},{time(asked)},{y},{time(11)}' for q, option, p, made, asked, y in rows]
    result = score_file("\n".join([f"{header},{ending}", *lines]).encode())
    assert result.brier == pytest.approx((0.13 + 0.04 + 0.16) / 3)
    assert "Fatebook" in result.to_dict()["notices"][0]["message"]


def test_the_only_file_with_forecasts_is_read():
    files = {"readme.txt": "Hello there", "__MACOSX/._a.csv": "\0\5", "a.csv": "0.7,1"}
    assert score_file(zipped(files)).brier == pytest.approx(0.09)
    assert "sheet" in notices(report(zipped(files)))
    assert "encoding" in notices(report(zipped({"a.csv": "question,p,outcome\nKöln?,0.7,1".encode("cp1252")})))
    several = zipped(files | {"b.csv": "0.8,1"})
    with pytest.raises(BrierlyError, match=r"`sheet` with “a.csv” or “b.csv”"):
        score_file(several)
    assert score_file(several, sheet="B.csv").brier == pytest.approx(0.04)


def understated(data):
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", 600) + data[at + 4 :]


@pytest.mark.parametrize(
    ("change", "code"), [(bytes, "too-large"), (understated, "damaged-file"), (lambda data: data[:-30], "damaged-file")]
)
def test_a_zip_that_is_too_large_or_lies_is_refused(change, code):
    with pytest.raises(BrierlyError) as refusal:
        read(change(zipped({"a.csv": "0.7,1\n" * 10_000})), limit=5000)
    assert refusal.value.code == code
