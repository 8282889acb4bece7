"""What the reader makes of a table of small inputs. Change a row only to correct it."""

import json
from pathlib import Path

import pytest

from brierly import BrierlyError
from records import report

CASES = [json.loads(line) for line in Path(__file__).with_name("pinned.jsonl").read_text("utf-8").splitlines()]


def gist(text, options):
    try:
        result = report(text, **options)
    except BrierlyError as refusal:
        return {"error": refusal.code}
    found = {
        "n": result["n"],
        "questions": result["questions"],
        "brier": round(result["brier"], 9),
        "markets": {one["name"]: one["brier"] and round(one["brier"], 9) for one in result["markets"]},
        "forecasters": [one["name"] for one in result["forecasters"]],
        "left_out": {kind: count for kind, count in (result["skipped"] | result["set_aside"]).items() if count},
        "problems": [problem["line"] for problem in result["problems"]],
        "notices": [notice["code"] for notice in result["notices"]],
    }
    return {key: value for key, value in found.items() if value}


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"][:40]))
def test_pinned(case):
    assert gist(case["text"], case.get("options", {})) == case["gives"]
