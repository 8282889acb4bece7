import json

import pytest

from command import run


def test_text_from_standard_input():
    done = run("score", "-", stdin="70%,yes,60%\n20%,no,30%\n")
    assert done.returncode == 0
    assert done.stdout.startswith("Too early to tell")
    assert "Brier score 0.065" in " ".join(done.stdout.split())


@pytest.mark.parametrize("format", ["text", "json", "html", "csv", "markdown"])
def test_an_invalid_row_is_named_in_every_format_with_status_1(format, tmp_path):
    (tmp_path / "mine.csv").write_text("0.7,1\n0.2,0\n0.9,perhaps\n")
    done = run("score", tmp_path / "mine.csv", "--format", format)
    assert (done.returncode, "perhaps" in done.stdout, done.stderr) == (1, True, "")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["nowhere.csv"], "unreadable-file"),
        (["."], "unreadable-file"),
        (["-", "--bins", "many"], "usage"),
        (["-", "--bins", "0"], "bad-argument"),
        (["-", "--outcome", "nope"], "unknown-column"),
    ],
)
def test_no_result_is_status_2_with_an_error_object(words, code):
    done = run("score", *words, "--format", "json", stdin="0.7,1")
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, code)
    done = run("score", *words, stdin="0.7,1")
    assert (done.returncode, done.stdout, done.stderr[:9]) == (2, "", "brierly: ")


def test_open_forecasts_are_listed_when_nothing_has_resolved():
    done = run("score", "-", stdin="question,forecast,outcome,Kalshi\nnear,50,,52\nfar,20,,60\n")
    assert done.returncode == 2
    assert done.stdout.index("far") < done.stdout.index("near")
