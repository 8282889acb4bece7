"""What the user does while the page is busy with something else."""

from playwright.sync_api import expect

from page_actions import KILL_WORKER, ROWS, assert_scores, assert_shows_score
from predictions_samples import RESOLVED


def test_an_example_on_its_way_does_not_replace_what_is_typed_after_it(app):
    app.evaluate(
        """(rows) => {
            document.querySelector("[data-example=year]").click();
            const area = document.getElementById("forecasts");
            area.value = rows;
            area.dispatchEvent(new Event("input"));
        }""",
        ROWS,
    )
    assert_shows_score(app)
    expect(app.locator("#forecasts")).to_have_value(ROWS)


def test_a_fold_opened_while_the_worker_is_replaced_is_about_the_same_input(offline_app):
    assert_scores(offline_app)
    offline_app.evaluate("""() => {
        const unfold = () => { document.querySelector("[data-fold=other]").open = true };
        new MutationObserver((_, observer) => { observer.disconnect(); unfold() })
            .observe(document.documentElement, { attributeFilter: ["data-engine"] });
    }""")
    offline_app.workers[0].evaluate(KILL_WORKER)
    expect(offline_app.locator("[data-fold=other] table, #result .refusal").first).to_be_visible()
    expect(offline_app.locator("#result .refusal")).to_have_count(0)
    assert_shows_score(offline_app)


def test_filters_do_not_outlive_their_predictions_file(app):
    app.click("[data-view=workspace]")
    app.fill("#predictions", RESOLVED + "- 2026-05-01 · Ada · 90% · nearly done\n")
    app.select_option("#file-filters [data-option=only]", "Ada")
    app.fill("#predictions", RESOLVED)
    expect(app.locator("#file-result[data-state=current] [data-metric=brier]")).to_contain_text("0.16")
