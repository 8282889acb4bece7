"""What the user enters stays on the device, and the browser sees to it."""

import pytest

from page_actions import ROWS, assert_scores, open_app, wait_for_engine

# Each resolves once the browser has either made the request or refused to.
WORKER_ATTEMPTS = {
    "fetch": "(url) => fetch(url, {mode: 'no-cors'})",
    "import": "(url) => import(url)",
    "XMLHttpRequest": """(url) => new Promise((resolve, reject) => {
        const request = Object.assign(new XMLHttpRequest(), {onload: resolve, onerror: reject});
        request.open("GET", url);
        request.send();
    })""",
    "static import in a nested worker": """(url) => new Promise((resolve, reject) => {
        const source = `import "${url}"; postMessage("loaded")`;
        const nested = new Worker("data:text/javascript," + encodeURIComponent(source), {type: "module"});
        Object.assign(nested, {onmessage: resolve, onerror: reject});
    })""",
}

EVERYTHING_STORED = """async () => {
    const cached = [];
    if (location.protocol !== "file:") {
        for (const name of await caches.keys()) {
            const cache = await caches.open(name);
            for (const key of await cache.keys()) cached.push(key.url, await (await cache.match(key)).text());
        }
    }
    return {
        local: localStorage.length,
        session: sessionStorage.length,
        databases: await indexedDB.databases(),
        historyState: history.state,
        windowName: window.name,
        inputCached: cached.some((text) => text.includes("0.31415926")),
    };
}"""


def outcome(target, attempt, url):
    return target.evaluate(f"(url) => ({attempt})(url).then(() => 'allowed', () => 'refused')", url)


def test_no_request_leaves_once_the_engine_is_ready(each_build, server):
    seen_by_browser = []
    each_build.context.on("request", lambda request: seen_by_browser.append(request.url))
    server.requests.clear()
    assert_scores(each_build)
    assert [url for url in seen_by_browser if not url.startswith(("data:", "blob:"))] == []
    assert server.requests == []


def test_the_hosted_page_asks_only_for_its_own_files_and_each_runtime_file_once(hosted_app, server, site):
    runtime = [f"runtime/{path.name}" for path in (site / "runtime").iterdir()]
    asked = [(server.origin + path).removeprefix(server.url) for path in server.requests]
    assert sorted(path for path in asked if path) == sorted([*runtime, "service-worker.js"])


@pytest.mark.parametrize("way", ["hosted", "single-file"])
def test_the_worker_cannot_make_a_request(way, page, server, site):
    # The network stays on, so that only the policy stands between the worker and the server.
    open_app(page, server.url if way == "hosted" else (site / "brierly.html").as_uri())
    server.requests.clear()
    [worker] = page.workers
    outcomes = {name: outcome(worker, code, server.empty_script_url) for name, code in WORKER_ATTEMPTS.items()}
    assert outcomes == dict.fromkeys(WORKER_ATTEMPTS, "refused")
    assert server.requests == []


@pytest.mark.parametrize("attempt", WORKER_ATTEMPTS.values(), ids=WORKER_ATTEMPTS)
def test_those_attempts_do_reach_the_server_from_a_worker_without_the_policy(attempt, page, server):
    page.goto(f"{server.url}licenses.txt")
    with page.expect_worker() as started:
        page.evaluate("() => { window.kept = new Worker('data:text/javascript,', {type: 'module'}) }")
    assert outcome(started.value, attempt, server.empty_script_url) == "allowed"
    assert "/empty.js" in server.requests


def test_the_hosted_page_itself_cannot_reach_its_host_once_ready(hosted_app, server, problems):
    assert hosted_app.locator("iframe").count() == 0  # The one through which the runtime came.
    server.requests.clear()
    assert outcome(hosted_app, WORKER_ATTEMPTS["fetch"], f"{server.url}licenses.txt") == "refused"
    assert server.requests == []
    while not problems:  # The violation is reported a task after the refusal.
        hosted_app.wait_for_timeout(10)
    assert all(problem.startswith("connect-src") for problem in problems)
    problems.clear()


def test_nothing_is_stored_or_put_in_the_url(each_build):
    url, history_length = each_build.url, each_build.evaluate("history.length")
    each_build.fill("textarea#forecasts", f"{ROWS}\n0.31415926,1,0.5")
    each_build.wait_for_selector('#result[data-state="current"]')
    assert each_build.evaluate(EVERYTHING_STORED) == {
        "local": 0,
        "session": 0,
        "databases": [],
        "historyState": None,
        "windowName": "",
        "inputCached": False,
    }
    assert each_build.context.cookies() == []
    assert (each_build.url, each_build.evaluate("history.length")) == (url, history_length)

    each_build.reload()
    wait_for_engine(each_build)
    assert "0.31415926" not in each_build.input_value("textarea#forecasts")


def test_the_text_area_opts_out_of_spelling_services_and_form_restoring(app):
    box = app.locator("textarea#forecasts")
    assert (box.get_attribute("spellcheck"), box.get_attribute("autocomplete")) == ("false", "off")
