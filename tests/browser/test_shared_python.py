"""What the other tests rely on in the `app` fixture."""

from playwright.sync_api import expect

from page_actions import PATIENCE_SECONDS, assert_scores, load_example, unfold

SNAPSHOT = """() => ({
    markup: document.querySelector("main").outerHTML,
    values: [...document.querySelectorAll("input, select, textarea")].map((field) => [field.value, field.checked]),
    screen: [innerWidth, innerHeight, matchMedia("(prefers-color-scheme: dark)").matches],
})"""


def test_a_tab_inherits_nothing_and_starts_no_python(shared_python, problems):
    with shared_python.new_tab() as tab:
        untouched = tab.evaluate(SNAPSHOT)
        tab.set_viewport_size({"width": 360, "height": 740})
        tab.emulate_media(color_scheme="dark")
        load_example(tab, "year")
        unfold(tab, "luck")
        tab.click("[data-view=workspace]")
        tab.fill("#predictions", "Not saved")
        tab.click("[data-edit=new]")
        [worker] = tab.opener().workers
    with shared_python.new_tab() as tab:
        assert tab.evaluate(SNAPSHOT) == untouched
        assert_scores(tab)
        assert (tab.workers, tab.opener().workers) == ([], [worker])


def test_a_python_that_hangs_is_not_lent_again(shared_python, problems):
    with shared_python.new_tab() as tab:
        tab.opener().workers[0].evaluate("() => { self.onmessage = () => {} }")
        tab.fill("#forecasts", "0.5,1")
        expect(tab.locator("#cancel")).to_be_visible()
    with shared_python.new_tab() as tab:
        assert_scores(tab)


def test_errors_and_policy_violations_are_reported(app, problems):
    app.evaluate("""() => {
        setTimeout(() => { throw new Error("planted") });
        document.head.append(Object.assign(document.createElement("style"), { textContent: "p { color: red }" }));
    }""")
    for _ in range(PATIENCE_SECONDS * 10):
        if len(problems) < 2:
            app.wait_for_timeout(100)
    error, violation = sorted(problems)
    assert error.startswith("page error") and "planted" in error
    assert violation == "style-src-elem blocked inline"
    problems.clear()
