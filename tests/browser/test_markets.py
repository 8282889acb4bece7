"""A model beside two markets: the table by question, the charts, and the date that is missing."""

from playwright.sync_api import expect

from brierly.frontends.page.examples import EXAMPLES
from page_actions import drop, load_example, unfold

ROWS = ".by-question tbody tr"
WATCH_CLIPBOARD = """() => {
  navigator.clipboard.writeText = async (text) => { window.copied = [text]; };
  navigator.clipboard.write = async ([item]) => {
    const read = async (type) => (await item.getType(type)).text();
    window.copied = [await read("text/plain"), await read("text/html")];
  };
}"""


def copied(page, form):
    page.evaluate(WATCH_CLIPBOARD)
    page.click(f"[data-key=copy-for-{form}]")
    expect(page.locator(f"[data-key=copy-for-{form}]")).to_have_text("Copied")
    return page.evaluate("copied")


def test_the_table_is_sorted_by_keyboard_and_copied_whole_as_sorted(app):
    load_example(app, "markets")
    expect(app.locator(ROWS)).to_have_count(10)
    unfold(app, "lead")
    for chart in ("score-by-day", "lead-time"):
        expect(app.locator(f"[data-chart={chart}]")).to_be_visible()
    heading = app.get_by_role("button", name="Market B", exact=True)
    heading.focus()
    for order in ("descending", "ascending"):
        app.keyboard.press("Enter")
        expect(app.locator(f".by-question th[aria-sort={order}]")).to_contain_text("Market B")
        expect(heading).to_be_focused()

    header, *rows = (line.split("\t") for line in copied(app, "spreadsheet")[0].splitlines())
    assert header[:5] == ["Question", "Forecast", "Market A", "Market B", "Result"]
    prices, names = [float(row[3]) for row in rows], [row[0] for row in rows]
    assert (len(rows), prices) == (24, sorted(prices))
    markdown, html = copied(app, "post")
    assert [line.split(" | ")[0][2:] for line in markdown.splitlines() if line.startswith("| Teal")] == names
    assert html.count("<tr>") == 25
    app.get_by_role("button", name="Show all 24").click()
    expect(app.locator(f"{ROWS} td:first-child")).to_have_text(names)


def test_one_day_can_be_given_for_all_the_results(app):
    app.fill("#forecasts", "\n".join(line.rpartition(",")[0] for line in EXAMPLES["markets"].make().splitlines()))
    unfold(app, "lead")
    app.fill("[name=resolved_on]", "2025-11-04")
    app.get_by_role("button", name="Use this day").click()
    expect(app.locator("[data-time-left] table").first.locator("tbody tr")).to_have_count(5)
    app.click("[data-clear=resolved_on]")
    expect(app.locator("[data-missing-date]")).to_be_visible()


def test_the_column_of_a_missing_date_can_be_pointed_at_in_another_file(app):
    rows = [line.split(",") for line in EXAMPLES["markets"].make().splitlines()]
    answers = dict.fromkeys(f"{row[0]},{row[5]},{row[6]},2025-01-01" for row in rows[1:])
    mine = "\n".join(",".join(row[:5]) for row in rows)
    drop(app, {"mine.csv": mine, "results.csv": "\n".join(["Race,Outcome,Stamp A,Stamp B", *answers])})
    unfold(app, "lead")
    app.select_option("[data-missing-date] select", "Stamp A")
    expect(app.locator("[data-time-left] table").first.locator("tbody tr")).to_have_count(5)
