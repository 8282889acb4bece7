"""Firefox and WebKit, hosted and from file://."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from page_actions import CURRENT_BRIER, PATIENCE_SECONDS, ROWS, ROWS_BRIER

# Selenium cannot reach into the engine's worker, so this starts another in the same way, under the same policies.
TRY_FROM_A_WORKER = """
const [url, done] = arguments;
const source = `Promise.allSettled([fetch("${url}"), import("${url}")])
    .then((results) => postMessage(results.map((result) => result.status)))`;
const worker = new Worker("data:text/javascript," + encodeURIComponent(source), {type: "module"});
worker.onmessage = (event) => done(event.data);
worker.onerror = () => done("the worker did not start");
"""


def test_scores_what_is_pasted_and_gives_workers_no_network(selenium_app, server):
    driver = selenium_app
    server.requests.clear()
    driver.execute_script(
        "const box = document.querySelector('textarea#forecasts');"
        "box.value = arguments[0];"
        "box.dispatchEvent(new InputEvent('input', {bubbles: true, inputType: 'insertFromPaste'}));",
        ROWS,
    )
    figure = WebDriverWait(driver, PATIENCE_SECONDS).until(lambda _: driver.find_element("css selector", CURRENT_BRIER))
    assert float(figure.get_attribute("data-value")) == pytest.approx(ROWS_BRIER)

    assert driver.execute_async_script(TRY_FROM_A_WORKER, server.empty_script_url) == ["rejected"] * 2
    assert server.requests == []
