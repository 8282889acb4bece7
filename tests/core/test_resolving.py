"""An outcome is written into a list in the list's own manner, and changes nothing else."""

from itertools import permutations

import pytest

from brierly import BrierlyError
from brierly.frontends.page.resolving import resolve
from brierly.model.parts import Status
from records import read


@pytest.mark.parametrize(
    ("text", "line", "outcome", "expected"),
    [
        ("Rain: 70%\nSnow: 20%", 2, "no", "Rain: 70%\nSnow: 20%, no"),
        ("1. Shop will open 20%\n2. Hail 10%", 1, "yes", "1. Shop will open 20%, yes\n2. Hail 10%"),
        ("Rain, 70\nSnow, 20", 1, "void", "Rain, 70, void\nSnow, 20"),
        ("## 90%\n- Rain\n- No snow\n## 60%\n- Fog", 3, "no", "## 90%\n- Rain\n- No snow, no\n## 60%\n- Fog"),
        ("0.7\n0.2", 1, "yes", "0.7, yes\n0.2"),
        ("Rain 70% TBD\nSnow 20% ?", 1, "yes", "Rain 70% yes\nSnow 20% ?"),
        ("Rain 70% not yet known\nSnow 20%", 1, "yes", "Rain 70% yes\nSnow 20%"),
        ("Rain 70% (not resolved)\nSnow 20%", 1, "no", "Rain 70% (no)\nSnow 20%"),
        ("Rain 70% ✅\nSnow 20%", 2, "no", "Rain 70% ✅\nSnow 20%, ❌"),
        ("F;P;Ergebnis\nA;70%;Ja\nB;20%;\nC;10%;Nein", 3, "no", "F;P;Ergebnis\nA;70%;Ja\nB;20%;Nein\nC;10%;Nein"),
        ("0.7,,0.6\n0.2,,0.3", 2, "no", "0.7,,0.6\n0.2,no,0.3"),
        ('q,p\n"Snow, deep",0.2\nHail,0.1', 2, "no", 'q,p,Outcome\n"Snow, deep",0.2,no\nHail,0.1'),
        ("Q\tP\tResult\nRain\t70%\t\nHail\t10%\tTRUE", 2, "no", "Q\tP\tResult\nRain\t70%\tFALSE\nHail\t10%\tTRUE"),
        (
            "| Q | P |\n|---|---|\n| Rain | 70% |\n| Snow | 20% |",
            3,
            "yes",
            "| Q | P | Outcome |\n|---|---|---|\n| Rain | 70% | yes |\n| Snow | 20% |",
        ),
        (
            "q;p;status;outcome\nRain;0,7;open;\nFog;0,1;resolved;1",
            2,
            "no",
            "q;p;status;outcome\nRain;0,7;resolved;0\nFog;0,1;resolved;1",
        ),
        (
            "q,who,p,outcome\nRain,A,0.7,\nRain,B,0.6,\nSnow,A,0.2,",
            2,
            "yes",
            "q,who,p,outcome\nRain,A,0.7,yes\nRain,B,0.6,yes\nSnow,A,0.2,",
        ),
        ("Final: Elm 50%, Oak 30%, Ash 20%", 1, "Oak", "Final: Elm 50%, Oak 30%, Ash 20%; Oak"),
        ("Final: Elm 50%, Oak 30%, Ash 20%; TBD", 1, "Oak", "Final: Elm 50%, Oak 30%, Ash 20%; Oak"),
        ("✓ Rain 70%\n✗ Fog 10%\n- Snow 20%", 3, "no", "✓ Rain 70%\n✗ Fog 10%\n- ✗ Snow 20%"),
        ("Rain yes 70%\nFog no 10%\nSnow 20%", 3, "no", "Rain yes 70%\nFog no 10%\nSnow - no 20%"),
        ("1. **Rain**: 70% *TBD*\n2. **Snow**: 20%", 1, "no", "1. **Rain**: 70% *no*\n2. **Snow**: 20%"),
        ("\u200bRain\u00a070% ?\r\nSnow 20%\r\n", 1, "yes", "\u200bRain\u00a070% yes\r\nSnow 20%\r\n"),
        ("Rain (70%) - the front is coming", 1, "yes", "Rain (70%), yes - the front is coming"),
        ("Rain 70% since it is grey", 1, "no", "Rain 70%, no, since it is grey"),
        ("Rain,70%,,60%\nSnow 20% no 30%", 1, "yes", "Rain,70%,yes,60%\nSnow 20% no 30%"),
        ('q,p,y\n"Snow,\ndeep",0.2,\nHail,0.1,1', 2, "no", 'q,p,y\n"Snow,\ndeep",0.2,0\nHail,0.1,1'),
        ('"q,p,y"\n"Snow,0.2,"\n"Hail,0.1,1"', 2, "no", '"q,p,y"\n"Snow,0.2,0"\n"Hail,0.1,1"'),
        ("q,p,y\nSnow;0.2\nHail,0.1,1\nFog,0.3,0", 2, "no", "q,p,y\nSnow;0.2;0\nHail,0.1,1\nFog,0.3,0"),
        ("pick,p,winner\nR,80,R\nD,70,R\nD,60,", 4, "yes", "pick,p,winner\nR,80,R\nD,70,R\nD,60,D"),
        ("pick,p,winner\nR,80,R\nD,70,R\nD,60,", 4, "no", "pick,p,winner\nR,80,R\nD,70,R\nD,60,R"),
        ("pick,p,result\nR,80,won\nD,70,", 3, "no", "pick,p,result\nR,80,won\nD,70,lost"),
    ],
)
def test_the_outcome_is_written_as_the_list_is(text, line, outcome, expected):
    assert resolve(text.encode(), {}, line, outcome) == {"text": expected}


@pytest.mark.parametrize(
    ("options", "cells", "word"),
    [
        ({"yes": "D"}, ("D", "R"), "R"),
        ({"right_means": "call"}, ("right", "wrong"), "right"),
        ({"flip": True}, ("1", "0"), "0"),
    ],
)
def test_a_no_is_written_as_the_options_read_it(options, cells, word):
    text = "q,p,outcome\nRain,0.7,{}\nFog,0.6,{}\nSnow,0.2,".format(*cells)
    assert resolve(text.encode(), options, 4, "no") == {"text": text + word}


@pytest.mark.parametrize("rows", [2, 4, 7])
@pytest.mark.parametrize(
    "line",
    [
        "{label}\t{p}%",
        "{label}\t{p}",
        "{label};0,{p}",
        "{label},0.{p}",
        "{label}\t{p}%\t50%",
        "2026-01-15\t{label}\t{p}%",
        "| {label} | {p}% |",
    ],
)
def test_pasted_columns_with_no_header_resolve_to_the_last_row(line, rows):
    labels = ["Rain", "Otters game", "Snow on May 3", "Ferry runs", "Gate mended", "Pond freezes", "Bell is cast"]
    text = "\n".join(line.format(label=label, p=85 - 7 * at) for at, label in enumerate(labels[:rows]))
    for number in [*range(2, rows + 1), 1]:
        text = resolve(text.encode(), {}, number, "yes" if number % 2 else "no")["text"]
    forecasts = read(text).forecasts
    assert forecasts.outcome.tolist() == [number % 2 for number in range(1, rows + 1)]
    assert forecasts.probability.tolist() == [(85 - 7 * at) / 100 for at in range(rows)]


def test_emphasis_that_means_nothing_leaves_a_list_to_resolve():
    text = "**Rain**: 70%\nSnow: 20%"
    with pytest.raises(BrierlyError) as asked:
        resolve(text.encode(), {}, 2, "no")
    assert resolve(text.encode(), dict(asked.value.answers[-1].options), 2, "no") == {"text": f"{text}, no"}


def test_a_resolved_line_is_left_alone():
    with pytest.raises(BrierlyError, match="no open forecast"):
        resolve(b"Rain: 70%, yes\nSnow: 20%", {}, 1, "no")


@pytest.mark.parametrize("order", [(1, 2, 3, 4), (4, 3, 2, 1), (2, 4, 1, 3)])
def test_a_list_with_notes_is_open_and_resolves_in_any_order(order):
    text = "Rain: 70%. The front is coming.\nSnow: 20% - too warm\nHail: 10%, unless May is odd\nFog: 40%"
    assert [notice.code for notice in read(text).remarks.notices] == ["note"]
    for line in order:
        text = resolve(text.encode(), {}, line, "yes" if line % 2 else "no")["text"]
    assert read(text).forecasts.outcome.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    "lines",
    [
        ["Spain will not win: 70%", "Recession does not happen 20%", "I run a marathon: 10%"],
        ["70% Spain will not win", "20% - The UK votes no", "10%: Keys lost"],
        ["Scotland votes no: 70%", "The rumour turns out true: 20%", "I get it right: 10%"],
        ["Will Sam say yes? 70%", "Is the answer no? 20%", "Will it snow? 10%"],
        ["No rain in May: 70%", "Yes campaign wins: 20%", "True crime tops the chart: 10%"],
        ["Spanien gewinnt: 0,7", "Ich kündige: 0,2", "Neues Auto: 0,1"],
        ["Inflation above 3%: 70", "Growth over 2%: 20", "Unemployment under 5%: 10"],
        ["There is a 70% chance that Spain win.", "I'm 20% sure I'll move.", "There is a 10% chance of a slump."],
    ],
)
def test_the_words_of_a_prediction_are_no_outcome(lines):
    text = "\n".join(lines)
    before = read(text).forecasts
    assert (before.probability.tolist(), set(before.status), before.title.size) == (
        [0.7, 0.2, 0.1],
        {Status.UNRESOLVED},
        3,
    )
    for order in permutations((1, 2, 3)):
        written = text
        for line in order:
            written = resolve(written.encode(), {}, line, "yes" if line % 2 else "no")["text"]
        assert read(written).forecasts.outcome.tolist() == [1, 0, 1]


def test_a_phrase_among_plain_outcomes_is_no_note():
    assert [one["line"] for one in read("Rain 70% yes\nSnow 20% no\nFog 40% sort of").remarks.problems] == [3]
