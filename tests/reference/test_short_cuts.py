"""The quick ways give what the plain ones do, to the last bit."""

import warnings

import numpy as np
import pandas as pd
import pytest

import brierly
from brierly.model.column import Column
from brierly.notation.numbers import spell_column

RANDOM = np.random.default_rng(5)
P = RANDOM.random(5000)
Y = (RANDOM.random(5000) < P).astype(int)


def test_decimals_of_every_length_are_read_as_python_reads_them():
    digits = ["".join(map(str, RANDOM.integers(0, 10, size))) for size in RANDOM.integers(1, 20, 40_000)]
    points = [int(RANDOM.integers(-1, len(one) + 1)) for one in digits]
    column = Column.from_texts(
        one if at < 0 else f"{one[:at]}.{one[at:]}" for one, at in zip(digits, points, strict=True)
    )
    assert spell_column(column)[1].tolist() == list(map(float, column.texts))


@pytest.mark.parametrize("values", [10, 5000, 60_000, 10**6, 10**12])
def test_cells_are_numbered_in_order_of_appearance_however_often_they_repeat(values):
    texts = list(map(str, RANDOM.integers(0, values, 100_000)))
    texts[::50] = ["one that comes often"] * 2000
    column, (codes, distinct) = Column.from_texts(texts), pd.factorize(np.array(texts))
    assert (column.codes.tolist(), column.texts) == (codes.tolist(), distinct.tolist())


@pytest.mark.parametrize("given_as", [np.array, pd.Series, np.ndarray.tolist])
def test_clean_arrays_score_as_their_text_does(given_as):
    p, y = given_as(P), given_as(Y)
    quick, plain = brierly.score(p, y), brierly.score(list(map(repr, P.tolist())), Y)
    p[0] = 0.5
    assert (quick.n, quick.brier, quick.log_score) == (plain.n, plain.brier, plain.log_score)
    assert (quick.skill, quick.to_dict()["brier"]) == (plain.skill, plain.brier)


@pytest.mark.parametrize(
    ("p", "y", "says"),
    [(1 - P, Y, "other-side"), (P, Y * (P > 0.98), "off-scale"), (np.append(P, -0.5), np.append(Y, 1), "invalid cell")],
)
def test_arrays_that_are_not_clean_still_warn(p, y, says):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        brierly.score(p, y)
    assert any(says in str(one.message) for one in caught)
