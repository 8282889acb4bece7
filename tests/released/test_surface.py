"""A program written against any release keeps working."""

from pathlib import Path

from brierly.model.shapes import NULL_WITH_ONLY_RANGES
from surface import surface


def test_every_released_name_flag_route_tool_and_key_is_still_there(tmp_path):
    promised = {line for file in Path(__file__).parent.glob("*.txt") for line in file.read_text("utf-8").splitlines()}
    assert len(promised) > 1000
    today = surface(tmp_path)
    # A file of ranges alone, which no release could score, has null for these.
    nullable = [f"result score_forecasts.{key} is " for key in NULL_WITH_ONLY_RANGES]
    today |= {line.removesuffix("|null") for line in today if line.startswith(tuple(nullable))}
    # A forecast in a list may be a range, and so needs no probability.
    today |= {
        line.replace("[]", "['probability']").replace("forecasts['probability']", "forecasts[]")
        for line in today
        if line.endswith("forecasts[] requires []")
    }
    assert sorted(promised - today) == []
