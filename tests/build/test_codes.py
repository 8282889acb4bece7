"""A notice or doubt that no test names could stop appearing unseen, and a code in no manual is of no use."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
RAISED = re.compile(r'(?:\b(?:notice|doubt|ask|Notice)\(\s*|"code": )"([a-z-]+)"')


def text_of(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))


def test_every_notice_and_doubt_code_is_named_in_a_test():
    codes, tests = set(RAISED.findall(text_of("pycore/brierly"))), text_of("tests")
    assert len(codes) > 50
    assert ", ".join(sorted(code for code in codes if f'"{code}"' not in tests)) == ""


def test_every_code_is_in_the_manual():
    source = text_of("pycore/brierly")
    refusals = re.findall(r'(?:BrierlyError|NothingToScore|UnsettledColumns|Unjoined)\(\s*"([a-z-]+)"', source)
    manual = "".join((ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in ("codes", "doubts", "format"))
    assert sorted(code for code in {*RAISED.findall(source), *refusals} if f"`{code}`" not in manual) == []
