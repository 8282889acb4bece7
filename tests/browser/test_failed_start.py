"""A start that goes wrong ends in a message and a retry, never in an endless wait."""

import gzip

import pytest
from playwright.sync_api import expect

from page_actions import ROWS, assert_shows_score, wait_for_engine
from single_file import with_runtime_file


def missing(handler, _):
    handler.send_error(404)


def connection_lost(handler, content):
    handler.send_body(content[: len(content) // 2], announced_length=len(content))


def cut_off_on_the_host(handler, content):
    handler.send_body(content[: len(content) // 2])


def one_byte_changed(handler, content):
    damaged = bytearray(content)
    damaged[len(damaged) // 2] ^= 1
    handler.send_body(damaged)


def stalled(handler, content):
    connection_lost(handler, content)
    handler.server.site.stopping.wait()


@pytest.mark.parametrize(
    ("file", "fault", "message"),
    [
        ("worker", missing, "worker file is missing from the site (HTTP 404)"),
        ("interpreter", connection_lost, "interpreter file was cut off"),
        ("stdlib", cut_off_on_the_host, "stdlib file was cut off"),
        ("libraries", one_byte_changed, "libraries file is damaged"),
        ("rest", connection_lost, "could not load its file readers"),
    ],
)
def test_a_bad_download_is_named_and_retry_scores_what_was_typed(file, fault, message, page, server):
    server.faults[f"runtime/{file}"] = fault
    page.goto(server.url)
    wait_for_engine(page, "failed")
    assert message in page.inner_text("#engine-failure")

    page.fill("textarea#forecasts", ROWS)
    server.faults.clear()
    page.get_by_role("button", name="Retry").click()
    wait_for_engine(page)
    assert_shows_score(page)
    expect(page.locator("#engine-failure")).to_be_hidden()


def test_a_download_that_stalls_is_given_up(page, server):
    server.faults["runtime/interpreter"] = stalled
    page.clock.install()
    page.goto(server.url)
    for _ in range(50):  # Each chunk that still arrives restarts the wait.
        page.clock.fast_forward(31_000)
        if page.is_visible("#engine-failure"):
            break
    assert "stopped arriving" in page.inner_text("#engine-failure")


@pytest.mark.parametrize("file", ["worker", "interpreter", "stdlib", "libraries", "core"])
def test_a_file_that_unpacks_but_cannot_run_is_reported(file, page, site, tmp_path):
    broken = tmp_path / "brierly.html"
    broken.write_text(with_runtime_file(site, file, gzip.compress(b"not what was built")), encoding="utf-8")
    page.goto(broken.as_uri())
    wait_for_engine(page, "failed")
    assert "Python could not start" in page.inner_text("#engine-failure")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()


def test_the_stages_of_a_good_start_are_named(page, server):
    page.add_init_script("""
        window.stages = new Set();
        new MutationObserver(() => stages.add(document.getElementById("engine-status")?.textContent))
            .observe(document, {subtree: true, childList: true});
    """)
    page.goto(server.url)
    wait_for_engine(page)
    assert page.evaluate("[...stages]")[-5:] == [
        "Loading Python… 100%",
        "Starting Python…",
        "Loading NumPy…",
        "Loading the file readers…",
        "Ready. Nothing leaves this device.",
    ]
