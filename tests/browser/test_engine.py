"""The engine's promises to the page, on the real runtime with a core that does whatever the test asks."""

import gzip
import io
import marshal
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

import probe_core
from page_actions import KILL_WORKER, ROWS, assert_scores, assert_shows_score, open_app, wait_for_engine
from single_file import with_runtime_file
from sitebuild.archives import plain_zip
from sitebuild.bundling import bundle
from sitebuild.in_pyodide import brierly_precompiled
from sitebuild.policy import hash_source

ENDLESS = "any(iter(int, 1))"


@pytest.fixture(scope="module")
def probe_url(site, tmp_path_factory):
    probe = Path(probe_core.__file__)
    core = {
        "brierly/__init__.py": b"",
        "brierly/frontends/page/browser.py": probe.read_bytes(),
        brierly_precompiled.FILE_NAME: marshal.dumps(({}, {})),
    }
    html = with_runtime_file(site, "core", gzip.compress(plain_zip(core)))
    app_script = re.search('<script type="module" async>(.*?)</script>', html, re.DOTALL)[1]
    script = bundle(probe.with_name("probe_page.js"), "--format=esm").decode()
    html = html.replace(app_script, script).replace(hash_source(app_script).strip("'"), hash_source(script).strip("'"))
    path = tmp_path_factory.mktemp("probe") / "probe.html"
    path.write_text(html, encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def probe(page, probe_url):
    return open_app(page, probe_url)


def evaluate(page, expression):
    return page.evaluate("(expression) => evaluate(expression)", expression)


def test_calls_are_answered_in_order_and_an_exception_spoils_only_its_own(probe):
    first, failed, last = probe.evaluate("Promise.all([evaluate('1 + 1'), evaluate('1 / 0'), evaluate('events')])")
    assert first == 2
    assert "ZeroDivisionError" in failed["error"]
    assert last == ["warm-up", "1 + 1", "1 / 0", "events"]
    assert probe.evaluate("workersReady") == 1


def test_a_call_made_while_loading_waits_and_takes_the_place_of_the_warm_up(page, probe_url):
    open_app(page, f"{probe_url}#call-at-once")
    assert page.evaluate("earlyCall") == "early"
    assert evaluate(page, "events") == ["'early'", "events"]


def test_bytes_are_handed_over_not_copied(probe):
    assert evaluate(probe, "data is None") is True
    answer, left_in_page, second_use = probe.evaluate("""async () => {
        const bytes = new Uint8Array(100_000_000).fill(7);
        const answer = await evaluate("[type(data).__name__, len(data), data[-1]]", bytes);
        return [answer, bytes.length, await evaluate("0", bytes)];
    }""")
    assert answer == ["bytes", 100_000_000, 7]
    assert left_in_page == 0
    assert "detached" in second_use["error"]
    assert evaluate(probe, "'still in step'") == "still in step"


def test_restart_cancels_endless_work_and_later_calls_go_to_a_fresh_worker(probe):
    answers = probe.evaluate(
        """(endless) => {
            const cancelled = [evaluate(endless), evaluate("'queued'")];
            engine.restart();
            return Promise.all([...cancelled, evaluate("events")]);
        }""",
        ENDLESS,
    )
    assert answers == [{"stopped": "cancelled"}, {"stopped": "cancelled"}, ["events"]]
    assert probe.evaluate("workersReady") == 2


@pytest.mark.parametrize(
    "expression",
    [
        "[bytearray(1 << 30) for _ in range(5)]",
        "[__import__('numpy').empty(1 << 30, 'u1') for _ in range(5)]",
        "__import__('os').abort()",
    ],
    ids=["out of memory", "out of memory in NumPy", "abort"],
)
def test_a_worker_that_cannot_go_on_is_replaced(expression, probe):
    assert evaluate(probe, expression) == {"stopped": "crashed"}
    assert evaluate(probe, "events") == ["events"]
    assert probe.evaluate("workersReady") == 2


def test_input_that_kills_every_worker_ends_in_a_message(probe):
    probe.evaluate("""() => {
        window.fatal = true;
        const send = () => fatal && evaluate("__import__('os').abort()");
        engine.onReady(send);
        send();
    }""")
    expect(probe.locator("#engine-failure")).to_contain_text("keeps stopping")
    probe.evaluate("fatal = false")
    probe.get_by_role("button", name="Retry").click()
    assert evaluate(probe, "6 * 7") == 42


def test_the_workbook_and_markdown_libraries_load_on_first_use(probe):
    assert evaluate(probe, "[*{'python_calamine', 'markdown_it'} & {*__import__('sys').modules}]") == []
    assert evaluate(probe, "__import__('markdown_it').MarkdownIt().render('*a*')") == "<p><em>a</em></p>\n"
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append([0.7, "yes"])
    workbook.save(saved)
    read = (
        "__import__('python_calamine').load_workbook(__import__('io').BytesIO(data)).get_sheet_by_index(0).to_python()"
    )
    rows = probe.evaluate("([read, bytes]) => evaluate(read, new Uint8Array(bytes))", [read, list(saved.getvalue())])
    assert rows == [[0.7, "yes"]]


def test_the_real_page_keeps_its_input_and_needs_no_network_when_its_worker_dies(each_build, server):
    assert_scores(each_build)
    server.requests.clear()
    with each_build.expect_worker():
        each_build.workers[0].evaluate(KILL_WORKER)
    wait_for_engine(each_build)
    assert each_build.input_value("textarea#forecasts") == ROWS
    assert_shows_score(each_build)
    each_build.fill("textarea#forecasts", "0.5,1\n0.5,0")
    expect(each_build.locator('#result [data-metric="brier"]').first).to_have_attribute("data-value", "0.25")
    assert server.requests == []
