"""Text as people type and save it. Unless a case says otherwise, it holds 70% yes, 20% no and 90% yes."""

import pytest

from brierly import BrierlyError
from brierly.operations.analyse import analyse

THREE = [(0.7, 1), (0.2, 0), (0.9, 1)]
PLAIN = "0.7,1\n0.2,0\n0.9,1\n"
LABELLED = "question,probability,outcome\nA,0.7,1\nB,0.2,0\nC,0.9,1\n"


def read(text, **options):
    selection = analyse(text if isinstance(text, bytes) else text.encode(), options).main.selection
    pairs = list(zip(selection.scored.probability.tolist(), selection.scored.outcome.tolist(), strict=True))
    skipped = {kind: count for kind, count in selection.skipped.items() if count}
    return pairs, skipped, selection.remarks


@pytest.mark.parametrize(
    "text",
    [
        "0.7, yes\n\n# a comment\n20%;0\n90%\ttrue",
        "0,7;1\r0,2;0\r0,9;1",
        "0,7 1\n0,2 0\n0,9 1",
        '"0,7",1\n"0,2",0\n"0,9",1',
        "0.7,1\n0,2;0\n0,9 1",
        "70;1\n20,0\n90;1",
        "sep=;\nFrage;Wahrscheinlichkeit;Ergebnis\nA;70\u00a0%;WAHR\nB;20 %;FALSCH\nC;90 %;WAHR",
        "1,0.7\n0,0.2\n1,0.9",
        "1,70,1\n2,20,0\n3,90,1",
        "1. 70% yes\n2. 20% no\n3) 90% yes",
        "1. 0.7,1\n2. 0.2,0\n3. 0.9,1",
        "- 0.7 1\n- 0.2 0\n- 0.9 1",
        "- Rain 70% yes\n- Snow, maybe 20% no\n- Top 3 finish 90% yes",
        "1. Rain: 70% - yes\n2. Snow: 20% - no\n3) Sun (90%) yes",
        "Rain 70%, yes, 60%\nSnow 20%, no, 30%\nSun 90%, yes, 80%",
        "Rain 0.7, 1, 0.5\nSnow 0.2, 0, 0.3\nSun 0.9, 1, 0.8",
        "Inflation over 3%,0.7,1\nRates over 2%,0.2,0\nGrowth over 1%,0.9,1",
        "- $0.70,Y\n- $0.20\tN\n- $0.90\tY",
        "# 0.5 1\n" + LABELLED,
        "Rain 70 1\nTop 3 20 0\nWin by 1 90 1",
        "Will it rain? 70% yes\nOver 2,5 goals 20% no\nOver 1,000 users 90% yes",
        "70% yes Rain on Monday\n20% no (snow)\n90% yes # sure",
        "Rain, 70%, yes\nSnow, sleet or hail, 20%, no\nSun, 90%, yes",
        "#1 seed wins,0.7,1\nB,0.2,0\nC,0.9,1",
        'q,p,outcome\nA,0.7,1\n"# of users over 5",0.2,0\nC,0.9,1',
        "#id,result,probability\n11,1.0,0.7\n12,0.0,0.2\n13,1.0,0.9",
        "probability;outcome\n" + PLAIN,
        "My 2026 forecasts\n\n" + LABELLED,
        "Name:,Bob\nYear:,2026\n" + LABELLED,
        "Forecasts,12,Correct,1\n" + LABELLED,
        "p,outcome\n0.7,1\nP,Outcome\n0.2,0\n# p,outcome\n0.9,1",
        ",,\n,p,outcome\n,.7,1\n,,\n,.2,0\n,.9,1",
        '"p" "outcome"\n"1" 0.7 1\n"2" 0.2 0\n"3" 0.9 1',
        "p,outcome\n1,.7,1\n2,.2,0\n3,.9,1",
        "q,p,outcome\nA,.7,1\nB;.2;0\nC .9 1",
        'q,p,outcome\n"A,.7,1\nB,.2,0\n"C",.9,1',
        'q,p,outcome\n5" rain,.7,1\n"Big" one,.2,0\n"Say ""hi"",\nthen",.9,1',
        'q, p, outcome\n"A, b", " 0.7", "1"\nB, .2, 0\nC, .9, 1',
        '"q,p,outcome"\n"""A, b"",0.7,1"\n"B,0.2,0"\n"C,0.9,1"',
        "```csv\n" + LABELLED + "```\n",
        "Notes\n\n| q | p | outcome |\n|--|--:|:-:|\n| a \\| b | .7 | ✓ |\n| | **.2** | ✗ |\n|c|.9|✓|\n\nThe end.",
        "q|p|outcome\nA|.7|1\n|.2|0\nC|.9|1",
        "Question    Probability  Outcome\nRain today  70%  yes\nSnow  20%  no\nSun out  90%  yes",
        "7.000000000000000000e-01 1.000000000000000000e+00\n2.0e-01 0.000000000000000000e+00\n9e-1 1",
        "７０％,ｙｅｓ\n２０％,no\n90%,１",
        PLAIN + "\0\0\0",
        PLAIN + "Total,2",
        PLAIN + "0.6,0.67",
        LABELLED + "Average,0.6,1",
        LABELLED + ",1.8,2",
        LABELLED + "Average of all my forecasts,0.6,0.5\nBase rate,0.67,\nSkill,0.79,",
        "q,p,outcome\nA,0.7,1\nMedia,0.2,0\nC,0.9,1",
        "topic,p,outcome\nMedia,0.7,1\nWork,0.2,0\nMedia,0.9,1",
        "[[0.7, 1], [0.2, 0], [0.9, 1]]",
        pytest.param('[["\\"' + "[" * 300 + '", 0.7, 1], ["B", 0.2, 0], ["C", 0.9, 1]]', id="brackets in a string"),
        pytest.param(
            '{"p": 0.7, "y": 1, "x": ' + "[" * 199 + "]" * 199 + '}\n{"p": 0.2, "y": 0}\n{"p": 0.9, "y": 1}', id="deep"
        ),
        '// mine\n{"p": 0.7, "y": 1}\n\n{"p": "20%", "y": "no"}\n{"y": true, "p": 0.9}',
        '```json\n{"forecasts": [{"p": 0.7, "y": 1}, {"p": 0.2, "y": 0}, {"p": 0.9, "y": 1}]}\n```',
        '{"p": [0.7, 0.2, 0.9], "y": [1, 0, 1]}',
        '{"p": {"0": 0.7, "1": 0.2, "2": 0.9}, "y": {"0": 1, "1": 0, "2": 1}}',
        LABELLED.encode("utf-16-be"),
        LABELLED.replace("A", "Köln €").encode("cp1252"),
        LABELLED.encode("utf-16-le"),
        "BMW wins,0.7,1\nKöln,0.2,0\nC,0.9,1".encode(),
    ],
)
def test_the_same_three_forecasts(text):
    pairs, skipped, remarks = read(text)
    assert (pairs, skipped, remarks.problems) == (THREE, {}, [])


@pytest.mark.parametrize("at_the_top", [True, False])
@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        *[(f"0.4{rest}", "unresolved", "") for rest in ("", ",", ";", " ?", ",open", ",Pending", ",TBD", ",NA")],
        ("NA,pending", "unresolved", ""),
        *[(f"0.4,{word}", "void", "") for word in ("void", "Ambiguous", "annulled", "cancelled", "tie", "draw", "0.5")],
        *[(f"{word},1", "missing", "") for word in ("", "NA", "N/A", "NaN", "null", "-")],
        ("120,1", "invalid", "“120” is over 100%"),
        ("-0.1,1", "invalid", "“-0.1” is below 0"),
        ("inf,1", "invalid", "“inf”"),
        ("7o,open", "invalid", "“7o”"),
        ("1/3,1", "invalid", "“1 in 3”"),
        ("60-70%,1", "invalid", "“60-70%”"),
        ('"0.4,1', "invalid", "0.4"),
        ("0.4,maybe", "invalid", "“maybe”"),
        ("0.4,2", "invalid", "“2”"),
        ("0.4,no idea", "invalid", "“no idea”"),
        ("0,4,1", "invalid", "decimal comma"),
    ],
)
def test_a_line_that_is_not_scored_is_accounted_for(line, kind, words, at_the_top):
    pairs, skipped, remarks = read(f"{line}\n{PLAIN}" if at_the_top else f"{PLAIN}\n{line}")
    assert (pairs, skipped) == (THREE, {kind: 1})
    assert [problem["line"] for problem in remarks.problems] == ([1 if at_the_top else 5] if words else [])
    assert all(words in problem["message"] for problem in remarks.problems)


@pytest.mark.parametrize("line", ["Rain,0,7,1", "Top 3,yes", "D,0.4,1,extra", "D,0.4\0,1", "D,#DIV/0!,1"])
def test_a_doubtful_row_is_not_bent_into_a_forecast(line):
    pairs, skipped, remarks = read(LABELLED + line)
    assert (pairs, skipped, remarks.problems[0]["line"]) == (THREE, {"invalid": 1}, 5)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Title\n" + LABELLED, "title-rows"),
        (LABELLED + "Total,1.8,2", "total-row"),
        (LABELLED + "#D,0.4,1", "commented-out"),
        ('q,p,outcome\n"A,.7,1\nB,.2,0\nC",.9,1\nD,.4,1', "long-quote"),
        ("0.7,1\n1.2,1\n0.3,0", "mixed-scale"),
        ("70,1\n1,0", "bare-one"),
        ("0.7,1,1.45\n0.2,0,4.2", "decimal-odds"),
        ("5%,right\n80%,wrong", "right-or-wrong"),
        ("p,resolved,outcome\n.7,TRUE,1\n.3,FALSE,0", "marked-open"),
        ("user,p,outcome\nAnn,.7,1\nann,.3,0", "similar-names"),
        ("Pick,Confidence,Winner\nRep,80,R\nDem,70,D", "no-pick-matches"),
        ("date,p,outcome\n2026-01-01,.7,1\n2026-02-30,.3,0", "bad-date"),
        ("0.8,1,0.25\n0.2,0,0.7\n0.9,1,0.1\n0.3,0,0.8", "opposite-market"),
    ],
)
def test_guesses_are_shown(text, notice):
    assert notice in [notice.code for notice in read(text)[2].notices]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("0,7,1", "decimal-comma"),
        ("p,y\n0,75,1\n0,2,0", "decimal-comma"),
        ("A,0,7,1\nB,0,2,0", "decimal-comma"),
        ("70,5,1\n20,5,0", "decimal-comma"),
        ("120,1\n130,0\n0.5,1", "mostly-invalid"),
        ("0.7,,0.6\n0.2,?,0.3", "unresolved"),
        ("probability,outcome\n", "no-forecasts"),
        ('[{"p": 0.7, "y": 1},\n{"p": ', "bad-json"),
        pytest.param("[" * 100_000, "bad-json", id="deep"),
        (b"\x89PNG\r\n", "not-data"),
        (bytes(range(256)), "not-data"),
        pytest.param("0.7," * 1001 + "1", "too-many-columns", id="wide"),
        pytest.param(LABELLED + "x" * 1_000_001 + ",0.4,1", "cell-too-large", id="long"),
        pytest.param("0.7,1" + ",0.5" * 990 + "\n0.2,0" * 9000, "too-sparse", id="sparse"),
    ],
)
def test_refusals_name_their_cause(text, code):
    with pytest.raises(BrierlyError) as refusal:
        read(text)
    assert refusal.value.code == code


@pytest.mark.parametrize("stray", ['"open', '5" of rain', '"a" b', ' "spaced, out" '])
def test_one_stray_quote_among_thousands_moves_no_other_row(stray):
    rows = [f'"Say ""{number}"", twice",0.7,1' for number in range(6000)]
    rows[3000] = f"{stray},0.2,0"
    scored = analyse("\n".join(["question,p,outcome", *rows]).encode(), {}).main.scored
    assert scored.probability.tolist() == [0.7] * 3000 + [0.2] + [0.7] * 2999
    assert [scored.title.at(row) for row in (2999, 3001)] == ['Say "2999", twice', 'Say "3001", twice']


@pytest.mark.parametrize("text", ["Rain 0.3, 1, 0.0\nSnow 0.6, 0, 0.5", "Rain 30% 1 0\nSnow 60% 0 50%"])
def test_a_label_that_may_end_in_the_forecast_is_read_so_or_pointed_out(text):
    pairs, _, remarks = read(text)
    assert pairs[0] == (0.3, 1) or [notice.code for notice in remarks.notices] == ["doubtful-label"]
