import html
import io
import json
import re
import zipfile

import pytest

from brierly.frontends.page import browser
from brierly.frontends.page.examples import EXAMPLES
from brierly.model.options import SCORE_OPTIONS
from brierly.operations import analyse
from twelve import written

EVERY_FOLD = ["reading", "chart", "compare", "luck", "why", "time", "groups", "costliest", "open", "other"]
EVERY_FOLD += ["questions", "days", "advice", "lead", "markets"]


def ask(data=None, **request):
    return json.loads(browser.handle(json.dumps({"action": "score", "options": {}, "view": {}, **request}), data))


@pytest.mark.parametrize(
    "text",
    [
        *(example.make() for example in EXAMPLES.values()),
        "0.7,1",
        "1,1\n" * 25,
        "0.5,0,\n" * 24 + "0.5,,0.4",
        "date,forecaster,p,outcome\n" + "2026-01-01,A,1,0\n,B,0,1\n" * 12,
        "p,won,outcome\n0.7,1,0\n0.2,0,1",
        "nothing here",
    ],
)
def test_every_fold_renders_without_a_missing_number(text):
    reply = ask(text.encode(), view={"open": EVERY_FOLD, "calibration_group": "9", "order": "adjusted_rank"})
    assert reply["announcement"]
    assert not any(word in reply["result"] + reply["reading"] for word in ("nan", "None", "Working it out"))


def test_a_filter_does_not_read_the_input_again(monkeypatch):
    ask(EXAMPLES["tournament"].make().encode())
    monkeypatch.setattr(analyse, "read_files", None)
    assert "Owl is" in ask(options={"only": "Owl"})["announcement"]


def test_folded_sections_are_not_worked_out():
    closed = ask(EXAMPLES["year"].make().encode())["result"]
    assert 'data-chart="reliability"' not in closed
    assert 'data-chart="reliability"' in ask(view={"open": ["why"]})["result"]


def everything_shown(data, **options):
    """The page with every fold open, as it is when the user points at each column and line in turn."""
    reply = ask(data, is_file=True, options=options, view={"open": EVERY_FOLD})
    pointers = map(html.unescape, re.findall(r'data-point="([^"]*)"', reply["rows"]))
    pointed = [ask(options=options, view={"pointed": what})["rows"] for what in pointers]
    return "".join([*pointed, *(reply[part] for part in ("result", "files", "rows", "reading", "filters"))])


def test_every_option_has_a_control():
    people = (
        "Ada,{label},2026-01-{i:02},{p},{y},{price},{odd:a|b}\nBen,{label},2026-02-{i:02},0.5,{y},{price},{odd:a|b}"
    )
    tournament = written(people, "who,question,date,p,outcome,market,tag", "Ada,Bell is cast,2026-03-01,0.9,1,0.7,a")
    shown = everything_shown(f"{tournament}\nAda,Hay,2026-03-01,0.9,1,0.7,a".encode(), accept=["draws"])
    shown += everything_shown(b"~~Rain: 70%~~\nSnow: 20%\nHail: 10%", emphasis=["struck=no", "plain=yes"])
    shown += everything_shown(zipped(one="0.7,1\n0.2,0", two="0.6,1\n0.2,0"), sheet="one.csv")
    shown += everything_shown(
        zipped(mine="q,p\nRain,0.7\nSnow,0.2", key="q,outcome\nRain,1\nSno,0"), match=["Snow=Sno"]
    )
    shown += everything_shown(b"Final: Elm 50%, Oak 30%, Ash 20%; Elm")
    shown += everything_shown(b"a,b,outcome\n0.7,0.6,1\n0.2,0.4,0", probability=["a", "b"], accept=["draws"])
    shown += everything_shown(b"p,outcome\n0.7,right\n0.8,wrong\n0.6,later")
    shown += everything_shown(b"p,outcome,due\n0.7,1,2026-01-01\n0.2,0,2026-01-01\n0.6,,2099-01-01")
    shown += everything_shown(b"Tower: 90% between 200 and 400, actual 330")
    controls = {*re.findall(r'(?:data-option|data-list|data-undo|<option value)="(\w+)"', shown)}
    controls |= {"skip_line"} if "data-leave-out" in shown else set()
    controls |= {"in_file"} if "data-files" in shown else set()
    controls |= {"recipe"} if "data-save-recipe" in shown else set()
    controls |= {*re.findall(r'data-give="(\w+)"', shown)}
    controls |= {"versus"} if "data-versus" in shown else set()
    assert [option.name for option in SCORE_OPTIONS if option.name not in controls] == []


def zipped(**texts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, text in texts.items():
            files.writestr(f"{name}.csv", text)
    return archive.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        written("{label},{not_p},{y}", "game,p,outcome"),
        written("{p},{happened:D|R}", "p,outcome"),
        written("{p},{y},{odd:1|0}", "p,won,outcome"),
        written("{pct},{mm}", "chance,observed"),
        written("{odds},{y}"),
        written("{happened:|~~}{label}: {pct}%{happened:|~~}"),
    ],
)
def test_questions_in_the_page_have_buttons_and_name_no_flag(text):
    shown = everything_shown(text.encode())
    assert "data-set=" in shown
    assert not re.search(r"--[a-z]", html.unescape(re.sub(r"<[^>]*>", " ", shown)))
