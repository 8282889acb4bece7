"""A layout gives the table that detection found, and reads next month's file too."""

import pytest

from brierly.model.options import ReadOptions
from brierly.reading.apply.layout.tables import table_of
from brierly.reading.apply.lists.lines import bare_line
from brierly.reading.apply.lists.rows import read_row
from brierly.reading.detect.tables import detect_table
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.sheet import GridSheet, TextSheet
from brierly.reading.recipe.layout import ListPattern


def sheet(text):
    return TextSheet(text.encode(), "text")


def cells(table):
    columns = [table.column(index) for index in range(len(table.names))]
    return [table.names, *([column.at(row) for column in columns] for row in range(len(table.grid)))]


def next_month(old, new, **options):
    return cells(table_of(sheet(new), detect_table(sheet(old), ReadOptions(**options))[0]))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("My bets\nq;p;outcome\nRain;0,7;1\nTotal;0,7;1", {}),
        ("0.7,1\nSnow 20% no", {}),
        ("Title\n0.7,1", {"header_row": 0}),
        ("q,p,y\nRain,0.7,1\nq,p,y\nSnow,0.2,0", {"header_row": 3}),
        ('"q,p,y"\n"Rain,0.7,1"', {}),
        ("p,outcome\nRain,.7,1\nSnow,.2,0", {}),
        ("| q | p |\n|--|--|\n| Rain | 70% |", {}),
        ("Question  Chance  Outcome\nRain today  70%  yes", {}),
        ("## 90%\n- Rain - yes\n- Snow - no", {}),
        ("Final: Elm 50%, Oak 30%, Ash 20%; Oak\nRain 70% yes", {}),
        ("~~Rain: 70%~~\nSnow: 20%", {"emphasis": ["struck=no", "plain=yes"]}),
        ("Rain: 70%. The front is coming.\nSnow: 20% - no", {}),
        ("yes: Rain today\nno: Snow in May", {}),
    ],
)
def test_the_layout_gives_the_detected_table_and_holds_no_label(text, options):
    layout, table = detect_table(sheet(text), ReadOptions(**options), has_company=True)
    assert cells(table_of(sheet(text), layout)) == cells(table)
    assert layout in {layout}
    assert "Rain" not in repr(layout)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("Name:,Bob\nYear:,2027\nq,p,y\nFog,0.3,0", [["q", "p", "y"], ["Fog", "0.3", "0"]]),
        ("Y,note,Q,P\n0,wet,Fog,0.3", [["Y", "note", "Q", "P"], ["0", "wet", "Fog", "0.3"]]),
        ("Name:,Bob\nq,p\nFog,0.3", [["q", "p"], ["Fog", "0.3"]]),
        ("Bets\na,b\nFog,0.3", [["a", "b"], ["Fog", "0.3"]]),
    ],
)
def test_the_header_is_found_by_its_names(new, expected):
    assert next_month("My bets\nq,p,y\nRain,0.7,1", new) == expected


def test_a_grid_ignores_what_is_meant_for_text():
    layout = detect_table(sheet("q;p;y\nRain;0,7;1"), ReadOptions())[0]
    grid = Grid.from_rows([["Bets"], ["p", "q"], ["0.3", "Fog"]], [1, 2, 3])
    assert cells(table_of(GridSheet(grid, "workbook"), layout)) == [["p", "q"], ["0.3", "Fog"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Rain: 70%\nSnow: 20%", "Rain: 70% yes\nSnow: 20%"),
        ("Rain: 70%\nSnow: 20%", "yes - Rain: 70%\nSnow: 20%"),
        ("70% Rain\n20% Snow", "70% Rain yes\n20% Snow"),
        ("## 70%\n- Rain\n## 20%\n- Snow", "## 70%\n- Rain: yes\n## 20%\n- Snow"),
        ("Rain\t70%\nSnow\t20%\nFog\t10%", "Rain\t70%\tyes\nSnow\t20%\nFog\t10%"),
    ],
)
def test_a_list_with_no_outcomes_reads_those_added_later(old, new):
    assert [row[1:] for row in next_month(old, new)[1:3]] == [["70%", "yes"], ["20%", ""]]


def test_emphasis_keeps_its_meaning_when_every_line_has_it():
    table = next_month("~~Rain: 70%~~\nSnow: 20%", "~~Fog: 30%~~", emphasis=["struck=no", "plain=yes"])
    assert table[1] == ["Fog", "30%", "no"]


@pytest.mark.parametrize(
    "typed", ["Rain 70% (Kalshi 60c) yes", "  7. **Rain**: <b>70%</b> (Kalshi 60c) — *yes*", "- [ ] Rain 70% yes 60c"]
)
def test_each_value_keeps_its_span_in_the_line_as_typed(typed):
    row = read_row(1, bare_line(typed), ListPattern(outcome_place="after probability"))
    values = [row.probability, row.outcome, *row.prices.values()]
    assert [typed[slice(*value.span)] for value in values] == ["70%", "yes", "60c"]
