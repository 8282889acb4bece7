"""A report in each take-away format. Only the one asked for is imported."""

from typing import Literal

from brierly.analysis.results import Results
from brierly.analysis.selection.select import NothingToScore
from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted

Format = Literal["text", "json", "html", "csv", "markdown"]


def render(results: Results, format: Format) -> str:
    match format:
        case "json":
            return jsontext.dumps(results.to_dict())
        case "csv":
            from brierly.views.spreadsheet import as_csv

            return as_csv(results)
        case "html":
            from brierly.views.markup import as_html

            return as_html(results)
        case "text" | "markdown":
            from brierly.views import plain

            return plain.as_text(results) if format == "text" else plain.as_markdown(results)
    raise BrierlyError(
        "bad-argument", f"There is no format {quoted(format)}.", "Use text, json, html, csv or markdown."
    )


def render_unscored(refusal: NothingToScore, format: Format) -> str:
    """The open forecasts, where nothing has resolved yet."""
    from brierly.views import plain, tables

    waiting = refusal.open_forecasts
    match format:
        case "json":
            return jsontext.dumps(refusal.to_dict())
        case "csv":
            from brierly.views.spreadsheet import open_as_csv

            return open_as_csv(waiting)
        case "html":
            from brierly.views.markup import table_as_html

            return table_as_html(tables.forecasts("Open forecasts", waiting))
    blocks = [tables.forecasts("Open forecasts", waiting) if waiting else "", plain.problems(refusal.selection)]
    return plain.blocks_as_text(blocks) if format == "text" else plain.blocks_as_markdown(blocks)
