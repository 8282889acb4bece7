"""A report in each take-away format. Only the one asked for is imported."""

from typing import Literal

from brierly.analysis.report import Analysis
from brierly.analysis.select import Selection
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


def render_unscored(selection: Selection) -> str:
    from brierly.views.plain import unscored_as_text

    return unscored_as_text(selection)
