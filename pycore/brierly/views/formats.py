"""A report in each take-away format. Only the one asked for is imported."""

from typing import Any, Literal

from brierly.analysis.read_back import filters_in_words
from brierly.analysis.results import Results
from brierly.analysis.selection.select import NothingToScore
from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted, without_controls
from brierly.views.view import View, prefix_of

Format = Literal["text", "json", "html", "csv", "markdown"]


def render(results: Results, format: Format, view: View | None = None) -> str:
    """`view` is what stands on the screen, for an export from the page."""
    shown = view or View()
    match format:
        case "json":
            return jsontext.dumps(results.to_dict() if view is None else _as_on_screen(results, view))
        case "csv":
            from brierly.views.spreadsheet import as_csv

            return without_controls(as_csv(results, shown))
        case "html":
            from brierly.views.markup import as_html

            return without_controls(as_html(results, shown))
        case "text" | "markdown":
            from brierly.views import plain

            return plain.as_text(results) if format == "text" else plain.as_markdown(results, shown)
    raise BrierlyError(
        "bad-argument", f"There is no format {quoted(format)}.", "Use text, json, html, csv or markdown."
    )


def recipe_text(results: Results) -> str:
    """Return the recipe as the file that a user keeps."""
    if results.recipe is None:
        cause = "A PREDICTIONS.md file says itself what each value is, so it has no recipe."
        raise BrierlyError("bad-argument", cause, "Score it without saving one.")
    return jsontext.dumps(results.recipe)


def _as_on_screen(results: Results, view: View) -> dict[str, Any]:
    """The report, with `shown` for each kind of question."""
    shown = []
    for analysis in results.analyses:
        chosen = view.chosen_range(analysis, prefix_of(analysis, results), whole=True)
        shown.append(
            {
                "kind": analysis.kind.key,
                "order": [entrant.standing["name"] for entrant in analysis.leaderboard.in_order(view.order)],
                "head_to_head": analysis.duel(view.versus),
                "range": chosen and {"low": chosen[0]["low"], "high": chosen[0]["high"], "forecasts": chosen[1]},
                "open_forecasts": analysis.all_open_forecasts,
            }
        )
    report = results.to_dict()
    return {**report, "head_to_head": results.top and results.top.duel(view.versus), "shown": shown}


def render_unscored(refusal: NothingToScore, format: Format, view: View | None = None) -> str:
    """Return the open forecasts, where nothing has resolved yet: all in JSON and CSV, and otherwise the first."""
    from brierly.views import plain, tables

    selection, limits = refusal.selection, filters_in_words(refusal.filters)
    match format:
        case "json":
            return jsontext.dumps(refusal.to_dict())
        case "csv":
            from brierly.views.spreadsheet import open_as_csv

            return without_controls(open_as_csv(refusal.open_forecasts, limits))
        case "html":
            from brierly.views.markup import table_as_html

            waiting = tables.open_forecasts(selection, View(is_saved=True).most_open)
            return without_controls(table_as_html(waiting, limits))
    most = plain.MOST_OPEN_AS_TEXT if format == "text" else (view or View()).most_open
    waiting_or_none = tables.open_forecasts(selection, most) if len(selection.unresolved) else ""
    blocks = [limits, waiting_or_none, plain.problems(selection)]
    return plain.blocks_as_text(blocks) if format == "text" else plain.blocks_as_markdown(blocks)
