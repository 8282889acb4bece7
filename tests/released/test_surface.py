"""A program written against any release keeps working."""

from pathlib import Path

from surface import surface


def test_every_released_name_flag_route_tool_and_key_is_still_there(tmp_path):
    promised = {line for file in Path(__file__).parent.glob("*.txt") for line in file.read_text("utf-8").splitlines()}
    assert len(promised) > 1000
    assert sorted(promised - surface(tmp_path)) == []
