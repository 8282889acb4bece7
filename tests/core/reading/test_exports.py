"""Fatebook's CSV, Metaculus's ZIP, and other ZIP files."""

import io
import struct
import zipfile

import pytest

from brierly import BrierlyError, score_file
from records import read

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


def metaculus(*rows):
    def time(day):
        return f"2026-01-{day:02} 00:00:00.000000+00:00" if day else ""

    lines = [f"{question},{who},{time(start)},{time(end)},{p}" for question, who, start, end, p in rows]
    return zipped({"export/question_data.csv": QUESTIONS, "export/forecast_data.csv": COLUMNS + "\n".join(lines)})


def test_metaculus_accounts_for_every_kind_of_row():
    rows = [(1, "A", 1, 3, 0.5), (1, "A", 3, None, 0.9), (1, "A", 12, None, 1), (2, "A", 1, None, "")]
    report = score_file(metaculus(*rows, (3, "A", 1, None, 0.5), (4, "A", 1, None, 0.5))).to_dict()
    assert report["brier"] == pytest.approx(0.2 * 0.25 + 0.8 * 0.01)
    assert report["skipped"] == {"unresolved": 1, "void": 2, "missing": 0, "invalid": 0}
    assert report["set_aside"]["not_binary"] == 1


def test_a_withdrawn_forecast_stands_only_until_its_end():
    assert score_file(metaculus((1, "A", 1, 2, 0.5), (1, "A", 8, None, 0.9))).brier == pytest.approx(0.07)


def test_the_crowds_are_markets():
    crowds = [(1, "recency_weighted", 1, 5, 0.6), (1, "recency_weighted", 5, None, 0.99), (1, "unweighted", 1, 0, 0.7)]
    report = score_file(metaculus((1, "A", 2, None, 0.9), *crowds)).to_dict()
    assert report["n"] == 1
    briers = {market["name"]: market["brier"] for market in report["markets"]}
    assert briers == pytest.approx({"recency_weighted": (3 * 0.16 + 6 * 0.0001) / 9, "unweighted": 0.09})


def test_a_forecast_on_an_unknown_question_is_a_problem():
    with pytest.warns(UserWarning, match="line 3: Question “9” is not in question_data"):
        score_file(metaculus((1, "A", 1, None, 0.9), (9, "A", 1, None, 0.9)))


@pytest.mark.parametrize("pack", [str.encode, lambda text: zipped({"forecast_data.csv": text})])
def test_the_forecast_file_alone_has_no_outcomes(pack):
    with pytest.raises(BrierlyError, match="no outcomes"):
        score_file(pack(COLUMNS + "1,A,2026-01-01,,0.5"))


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
    report = score_file("\n".join([f"{header},{ending}", *lines]).encode())
    assert report.brier == pytest.approx((0.13 + 0.04 + 0.16) / 3)
    assert "Fatebook" in report.to_dict()["notices"][0]["message"]


def test_the_only_file_with_forecasts_is_read():
    files = {"readme.txt": "Hello there", "__MACOSX/._a.csv": "\0\5", "a.csv": "0.7,1"}
    assert score_file(zipped(files)).brier == pytest.approx(0.09)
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
