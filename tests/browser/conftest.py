"""Real browsers on the real build. Most tests want `app`: the other fixtures start Python anew, which is slow."""

import pytest
from playwright.sync_api import expect, sync_playwright
from selenium.webdriver.support.wait import WebDriverWait

import other_browsers
from page_actions import PATIENCE_SECONDS, open_app
from shared_python import SharedPython
from single_file import without_runtime
from site_server import SiteServer
from sitebuild.chromium import find_chromium

REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  reportViolation(`${event.effectiveDirective} blocked ${event.blockedURI}`));
"""


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture(scope="session")
def reported():
    """Where every browser profile reports to, since the shared one outlives a test."""
    return []


@pytest.fixture
def problems(reported):
    """Uncaught errors and policy violations. A test that provokes some checks and clears this list."""
    yield reported
    found = reported.copy()
    reported.clear()
    assert found == []


def watched_context(chromium, problems):
    context = chromium.new_context()
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.on("weberror", lambda event: problems.append(f"page error: {event.error}"))
    context.expose_function("reportViolation", lambda violation: problems.append(violation))
    context.add_init_script(REPORT_VIOLATIONS)
    return context


@pytest.fixture(scope="session")
def shared_python(chromium, reported, site, tmp_path_factory):
    light = tmp_path_factory.mktemp("without-runtime") / "brierly.html"
    light.write_text(without_runtime(site), encoding="utf-8")
    with watched_context(chromium, reported) as context:
        context.set_offline(True)
        yield SharedPython(context, (site / "brierly.html").as_uri(), light.as_uri())


@pytest.fixture
def app(shared_python, problems):
    """The single file in a new tab with the network off, on a Python that is already running.

    The worker and the browser profile are shared. A test that needs `.workers` or `.context` takes `offline_app`.
    """
    with shared_python.new_tab() as tab:
        yield tab


@pytest.fixture
def context(chromium, problems):
    """A fresh browser profile."""
    with watched_context(chromium, problems) as context:
        yield context


@pytest.fixture
def page(context):
    """A blank tab."""
    return context.new_page()


@pytest.fixture
def server(site):
    with SiteServer(site) as server:
        yield server


@pytest.fixture
def hosted_app(page, server):
    """The hosted site under a sub-path, on a Python of its own."""
    return open_app(page, server.url)


@pytest.fixture
def offline_app(page, site):
    """The single file from file:// with the network off, on a Python of its own."""
    page.context.set_offline(True)
    return open_app(page, (site / "brierly.html").as_uri())


@pytest.fixture(params=["hosted_app", "offline_app"], ids=["hosted", "single-file"])
def each_build(request):
    """Runs the test on both of the above. For what depends on the origin or on how the runtime arrives."""
    return request.getfixturevalue(request.param)


@pytest.fixture(
    params=[pytest.param("hosted_app", marks=pytest.mark.slow), "offline_app"], ids=["hosted", "single-file"]
)
def fresh_app(request):
    """For a feature whose modules arrive late: the single file on a Python of its own, and with --all the site too."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module", params=[pytest.param(name, marks=pytest.mark.slow) for name in ("firefox", "webkit")])
def selenium_driver(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with getattr(other_browsers, request.param)(downloads) as driver:
        driver.downloads = downloads
        yield driver


@pytest.fixture(params=["hosted", "single-file"])
def selenium_app(request, selenium_driver, server, site):
    """A Selenium driver with the engine ready: Firefox and WebKit, each hosted and from file://."""
    driver = selenium_driver
    driver.get(server.url if request.param == "hosted" else (site / "brierly.html").as_uri())
    root = driver.find_element("css selector", "html")
    WebDriverWait(driver, PATIENCE_SECONDS, 0.1).until(lambda _: root.get_attribute("data-engine") != "loading")
    assert root.get_attribute("data-engine") == "ready", driver.find_element("id", "engine-failure").text
    yield driver
    driver.get("about:blank")
