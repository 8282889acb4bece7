"""A notice or doubt that no test names could stop appearing unseen."""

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
