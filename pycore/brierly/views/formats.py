"""A report in each take-away format. Only the one asked for is imported."""

from typing import Literal

from brierly.analysis.report import Analysis
from brierly.analysis.select import NothingToScore
from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted

Format = Literal["text", "json", "html", "csv", "markdown"]


def render(analysis: Analysis, format: Format) -> str:
    match format:
        case "json":
            return jsontext.dumps(analysis.to_dict())
        case "csv":
            from brierly.views.spreadsheet import as_csv

            return as_csv(analysis)
        case "html":
            from brierly.views.markup import as_html

            return as_html(analysis)
        case "text" | "markdown":
            from brierly.views import plain

            return plain.as_text(analysis) if format == "text" else plain.as_markdown(analysis)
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
