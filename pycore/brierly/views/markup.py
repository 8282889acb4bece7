"""HTML from the templates, with everything the user wrote escaped."""

import pkgutil
from dataclasses import replace
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from brierly.analysis import listings, sentences, verdicts
from brierly.analysis.read_back import filters_in_words
from brierly.analysis.report import ENOUGH_FOR_DEPTH, Analysis
from brierly.analysis.results import Results
from brierly.base import numerals, phrases
from brierly.model.roles import ROLES, USER_ROLES
from brierly.notation.outcome_words import family, is_yes_or_no
from brierly.version import __version__
from brierly.views import asking, headline, tables
from brierly.views.chances import shown_as
from brierly.views.choices_made import SCALES, choices_made
from brierly.views.loading import markup_loader
from brierly.views.problems import in_short
from brierly.views.view import View, prefix_of


@cache
def environment() -> Environment:
    templates = Environment(
        loader=markup_loader(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        asking=asking,
        choices_made=choices_made,
        scale_names=SCALES,
        problems_in_short=in_short,
        compared_names=_compared_names,
        question_table=_question_table,
        day_chart=_day_chart,
        missing_date=_missing_date,
        range_views=_range_views,
        standings=_standings,
        tables=tables,
        charts=_charts,
        sentences=sentences,
        listings=listings,
        headline=headline,
        verdicts=verdicts,
        filters_in_words=filters_in_words,
        prefix_of=prefix_of,
    )
    templates.globals.update(roles=ROLES, user_roles=USER_ROLES, enough_for_depth=ENOUGH_FOR_DEPTH)
    templates.globals.update(counted=phrases.counted, zip=zip, shown_as=shown_as, version=__version__)
    for show in (numerals.score, numerals.skill, numerals.percent, numerals.probability, numerals.fixed):
        templates.filters[show.__name__] = show
    templates.tests.update(yes_or_no=is_yes_or_no, judges_a_call=lambda text: family(text) == "right")
    return templates


def _compared_names(pairing: str) -> object:
    from brierly.views.differences import compared  # Only several files need difflib.

    return compared(pairing)


def _question_table(analysis: Analysis, view: View) -> object:
    from brierly.views.question_table import QuestionTable  # A short list keeps these three folded or absent.

    return QuestionTable(analysis, view)


def _day_chart(analysis: Analysis, view: View) -> object:
    from brierly.views.day_chart import day_chart

    return day_chart(analysis, view)


def _missing_date(analysis: Analysis) -> object:
    from brierly.views.time_left import missing_date

    return missing_date(analysis)


def _range_views() -> object:
    from brierly.views import ranges  # Not needed without ranges.

    return ranges


def _charts() -> object:
    from brierly.views import charts  # A short list shows no chart at first.

    return charts


def _standings() -> object:
    from brierly.views import standings  # Not needed for one forecaster.

    return standings


def render(template: str, **context: Any) -> Markup:
    return Markup(environment().get_template(f"{template}.html.jinja").render(context))


def as_html(results: Results, view: View) -> str:
    """One file with no script and nothing to fetch."""
    return str(render("report", results=results, view=replace(view, is_saved=True), style=_style()))


def table_as_html(table: tables.TextTable, limits: str) -> str:
    return str(render("report", results=None, table=table, limits=limits, style=_style()))


def _style() -> Markup:
    sheets = (pkgutil.get_data("brierly.views", f"styles/{name}.css") for name in ("base", "results", "charts"))
    return Markup(b"".join(filter(None, sheets)).decode())
