"""The hosted site opens with no network after one visit, and a new release replaces the cached one."""

import threading

import pytest
from playwright.sync_api import expect

from page_actions import PATIENCE_SECONDS, assert_scores, figure, open_app, open_file, wait_for_engine
from sitebuild import runtime
from sitebuild.page import SITE_URL_SETTING

CACHED_URLS = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(async (name) =>
    [name, (await (await caches.open(name)).keys()).map((request) => request.url)])))"""


def wait_until_kept(page, server):
    """Wait for the open release to be this site's only cache, whole, and return the URLs in every cache."""
    release = page.evaluate("JSON.parse(document.getElementById('runtime-manifest').text).hosting.release")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    for _ in range(PATIENCE_SECONDS * 10):
        cached = page.evaluate(CACHED_URLS)
        own = [name for name in cached if f" {server.url} " in name]
        if len(own) == 1 and own[0].endswith(release) and server.url in cached[own[0]]:
            return cached
        page.wait_for_timeout(100)
    return pytest.fail(f"Release {release} was not kept: {cached}")


def lose_the_network(page, server):
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def runtime_requests(server):
    return [path.rpartition("/")[2].partition("-")[0] for path in server.requests if "/runtime/" in path]


@pytest.fixture
def next_release(built_once):
    """A real build in which the page and one runtime file, the worker, have changed."""
    worker = runtime.bundle_worker()
    with pytest.MonkeyPatch.context() as patch:  # Undone at once, or the first release could be built with it too.
        patch.setattr(runtime, "bundle_worker", lambda: b"self.release = 'next';" + worker)
        patch.setenv(SITE_URL_SETTING, "https://next.invalid/")
        return built_once("next-release")


@pytest.mark.parametrize("address", ["", "index.html?from=bookmark"])
def test_opens_with_no_network_after_one_visit(address, hosted_app, server):
    wait_until_kept(hosted_app, server)
    lose_the_network(hosted_app, server)
    assert_scores(open_app(hosted_app, server.url + address))


def test_a_new_release_replaces_the_cached_one_and_spares_other_sites(next_release, hosted_app, server):
    page = hosted_app
    neighbours = ["another-app-v1", f"brierly {server.origin}/someone/fork/ 1", f"brierly {server.url}preview/ 1"]
    page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name))).then(() => {})", neighbours)
    wait_until_kept(page, server)

    server.folder = next_release
    server.requests.clear()
    open_app(page, server.url)
    assert page.workers[-1].evaluate("self.release") == "next"
    assert runtime_requests(server) == ["worker"]

    cached = wait_until_kept(page, server)
    [own] = cached.keys() - neighbours
    assert cached.keys() == {own, *neighbours}
    new_files = {f"{server.url}runtime/{path.name}" for path in (next_release / "runtime").iterdir()}
    assert set(cached[own]) == {server.url, *new_files}

    lose_the_network(page, server)
    assert_scores(open_app(page, server.url))
    assert page.workers[-1].evaluate("self.release") == "next"


def test_a_release_that_fails_to_arrive_leaves_the_old_one_working(next_release, hosted_app, server):
    wait_until_kept(hosted_app, server)
    server.folder = next_release
    server.faults["runtime/worker"] = lambda handler, _: handler.send_error(503)
    hosted_app.goto(server.url)
    hosted_app.wait_for_selector("#engine-failure")
    lose_the_network(hosted_app, server)
    assert_scores(open_app(hosted_app, server.url))


def test_a_damaged_cache_entry_is_fetched_again(hosted_app, server):
    [(name, urls)] = wait_until_kept(hosted_app, server).items()
    [stdlib] = [url for url in urls if "stdlib" in url]
    hosted_app.evaluate("async ([name, url]) => (await caches.open(name)).put(url, new Response('?'))", [name, stdlib])
    hosted_app.context.new_cdp_session(hosted_app).send("Network.clearBrowserCache")
    server.requests.clear()
    open_app(hosted_app, server.url)
    assert runtime_requests(server) == ["stdlib"]


def test_works_where_the_browser_allows_no_service_worker(page, server):
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    assert_scores(open_app(page, server.url))


def test_a_service_worker_that_comes_late_holds_nothing_up_and_the_copy_is_still_kept(page, server):
    may_arrive = threading.Event()
    server.faults["service-worker.js"] = lambda handler, content: (
        may_arrive.wait(PATIENCE_SECONDS) and handler.send_body(content)
    )
    page.clock.install()
    page.goto(server.url)
    page.clock.fast_forward(11_000)
    wait_for_engine(page)
    may_arrive.set()
    wait_until_kept(page, server)
    lose_the_network(page, server)
    assert_scores(open_app(page, server.url))


def test_pasted_text_is_scored_before_the_rest_arrives_and_a_file_waits_for_it(page, server):
    may_arrive = threading.Event()
    server.faults["runtime/rest"] = lambda handler, content: (
        may_arrive.wait(PATIENCE_SECONDS) and handler.send_body(content)
    )
    page.goto(server.url)
    assert_scores(page)
    open_file(page, "mine.csv", b"0.5,1\n0.5,0")
    expect(page.locator("#result")).to_have_attribute("data-state", "stale")
    assert page.get_attribute("html", "data-engine") == "loading"
    may_arrive.set()
    assert figure(page) == 0.25
