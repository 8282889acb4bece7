"""Published results, from the folder that BRIERLY_TEST_DATA names. The data is other people's, and is not kept here."""

import os
from pathlib import Path

import pytest

import brierly


def scored(name):
    if not (folder := os.environ.get("BRIERLY_TEST_DATA")):
        pytest.skip("BRIERLY_TEST_DATA names no folder of published data")
    return brierly.score_file(sorted(Path(folder).glob(name))).to_dict()


def test_niamey():
    """Dimitriadis, Gneiting and Jordan (2021), supplement."""
    people = scored("precip_Niamey_2016.csv")["forecasters"]
    assert {one["name"]: [round(part, 3) for part in one["decomposition"].values()] for one in people} == {
        "ENS": [0.066, 0.044, 0.244],
        "EMOS": [0.018, 0.030, 0.244],
        "EPC": [0.022, 0.032, 0.244],
        "Logistic": [0.017, 0.056, 0.244],
    }


def test_tampere():
    """Pertti Nurmi, Finnish Meteorological Institute: cawcr.gov.au/projects/verification/POP3."""
    result = scored("tampere_24h_pop.csv")
    figures = [result["brier"], *result["murphy"].values(), result["skill"]["base_rate"]]
    assert [round(figure, 3) for figure in figures] == [0.144, 0.025, 0.060, 0.179, 0.194]


def test_the_example_hub():
    """The expected scores of hubverse-org/hubPredEvalsData."""
    people = {one["name"]: one["wis"] for one in scored("flu_hub/*.csv")["numeric"]["forecasters"]}
    assert people == pytest.approx({"FS-base": 3132.195625, "MOBS-GLEAM": 1251.3253125, "PSI-DICE": 1559.4625})
