"""Spellings of probabilities and dates."""

from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brierly.model.column import Column
from brierly.notation.dates import iso_day, parse_date
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form, spelling
from brierly.operations.analyse import analyse


@pytest.mark.parametrize(
    ("header", "cells", "scale", "expected"),
    [
        ("p", "0.7|.7|70%|70|70 %|7e-1|0,7", "auto", [0.7] * 7),
        ("p", "62¢|$0.62|1 in 200|1 in 1,000|3:2", "auto", [0.62, 0.62, 0.005, 0.001, 0.6]),
        ("p", "+150|-300|−300|+1,900", "auto", [0.4, 0.75, 0.75, 0.05]),
        ("p", "1%|0.5%|1", "auto", [0.01, 0.005, 1]),
        ("p", "70|1|0|100", "auto", [0.7, 0.01, 0, 1]),
        ("p", "70|1|0.5", "auto", [0.7, 1, 0.5]),
        ("p (%)", "70|1|0.5", "auto", [0.7, 0.01, 0.005]),
        ("p (%)", "0.7|1", "auto", [0.7, 1]),
        ("p", "0.5|1|20%", "percent", [0.005, 0.01, 0.2]),
        ("p", "1.25|4|20%", "decimal", [0.8, 0.25, 0.2]),
        ("p", "150|-300", "american", [0.4, 0.75]),
    ],
)
def test_probabilities(header, cells, scale, expected):
    text = "\n".join([f"{header};outcome", *(f"{cell};1" for cell in cells.split("|"))])
    assert analyse(text.encode(), {"scale": scale}).main.scored.probability.tolist() == expected


def without_rounding_error(form, number):
    if form == Form.AMERICAN:
        return (Form.BARE, 0) if abs(number) <= 1e-6 else (form, number)
    if form != Form.PERCENT and 1 < number <= 1 + 1e-6:
        return form, 1
    return form, 100 if 100 < number <= 100 * (1 + 1e-6) else number


@given(st.lists(st.text("0159.,e+-% ", max_size=9) | st.floats(0, 1e300).map("{:.18e}".format), max_size=30))
def test_many_values_are_spelled_as_each_would_be_alone(texts):
    column = Column.from_texts([*map(str.strip, texts), *map(str, range(70))])
    alone = np.array([without_rounding_error(*spelling(text)) for text in column.texts])
    np.testing.assert_array_equal(np.transpose(spell_column(column)), alone)


@pytest.mark.parametrize("distinct", [3, 2000, 30_000])
@pytest.mark.parametrize("prefix", ["", "A question that runs over several words ", "x" * 260])
def test_cells_are_numbered_in_order_of_appearance(distinct, prefix):
    texts = [f"{prefix}{number * number % distinct}" for number in range(40_000)] + ["late", ""]
    column = Column.from_texts(texts)
    assert column.texts == list(dict.fromkeys(texts))
    assert [column.texts[code] for code in column.codes.tolist()] == texts


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-04", "2026/3/4", "20260304", "4.3.2026", "04.03.26", "4 March 2026", "Wed, Mar 4th, 2026"),
        *("4-Mar-26", "4. März 2026", "4 de marzo de 2026", "2026年3月4日"),
    ],
)
def test_days(text):
    midnight = datetime(2026, 3, 4, tzinfo=UTC).timestamp()
    assert parse_date(text) == (midnight, midnight, True, 0)


@pytest.mark.parametrize(
    "text", ["2026-03-04 21:05:7", "2026-03-04T23:05:07+02:00", "2026-03-04 21:05:07.000Z", "4 Mar 2026 4:05:07 PM EST"]
)
def test_times(text):
    assert parse_date(text)[0] == datetime(2026, 3, 4, 21, 5, 7, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(("other", "day"), [("13/02/2026", "2026-02-01"), ("02/13/2026", "2026-01-02")])
def test_one_clear_date_settles_its_column(other, day):
    scored = analyse(f"date,p,y\n01/02/2026,.7,1\n{other},.2,0".encode(), {}).main.scored
    assert iso_day(scored.date.seconds[0]) == day
