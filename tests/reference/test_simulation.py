"""A shorter run of `python3 build.py simulate`."""

import pytest

from benchmarks import simulation

RECORDS = 3000


@pytest.mark.parametrize("questions", simulation.QUESTIONS)
@pytest.mark.parametrize("name", simulation.EQUAL)
def test_equals_are_seldom_told_apart(name, questions):
    assert simulation.share_called_better(simulation.EQUAL[name], questions, RECORDS) <= 0.035


def test_a_real_edge_is_found():
    assert simulation.share_called_better(simulation.UNEQUAL["Clear edge"], 500, 300) > 0.9


@pytest.mark.parametrize("name", simulation.COVERAGE)
def test_the_brier_interval_covers_the_truth(name):
    assert 0.93 <= simulation.coverage(simulation.COVERAGE[name], 500, RECORDS) <= 0.97
