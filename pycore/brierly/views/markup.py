"""HTML from the templates, with everything the user wrote escaped."""

import pkgutil
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from brierly.analysis import listings, sentences
from brierly.analysis.leaderboard import Entry
from brierly.analysis.report import Analysis
from brierly.analysis.results import KIND_NAMES, Results
from brierly.base import numerals, phrases
from brierly.model.roles import ROLES, USER_ROLES
from brierly.version import __version__
from brierly.views import charts, headline, tables
from brierly.views.chances import shown_as
from brierly.views.loading import markup_loader

_FIRST_FORECASTERS = 12
_MOST_FORECASTERS = 1000
_MOST_OPEN = 2000


@dataclass(frozen=True)
class View:
    """What the reader has opened. A saved report has no controls, and everything in it is open."""

    open: Collection[str] = ()
    calibration_group: str | None = None
    all_forecasters: bool = False
    by_adjusted: bool = False
    all_questions: bool = False
    all_rows: bool = False
    all_open: bool = False
    is_saved: bool = False

    @property
    def most_open(self) -> int:
        return _MOST_OPEN if self.all_open else listings.MOST_OPEN

    def shows(self, section: str) -> bool:
        return self.is_saved or section in self.open

    def entries(self, analysis: Analysis) -> list[Entry]:
        entries = analysis.leaderboard.entries
        if self.by_adjusted:
            entries = sorted(entries, key=lambda entry: entry.standing["adjusted_rank"] or len(entries) + 1)
        return entries[: _MOST_FORECASTERS if self.all_forecasters else _FIRST_FORECASTERS]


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
    templates.globals.update(tables=tables, charts=charts, sentences=sentences, listings=listings, headline=headline)
    templates.globals.update(roles=ROLES, user_roles=USER_ROLES, kind_names=KIND_NAMES)
    templates.globals.update(counted=phrases.counted, zip=zip, shown_as=shown_as, version=__version__)
    for show in (numerals.score, numerals.skill, numerals.percent, numerals.probability, numerals.fixed):
        templates.filters[show.__name__] = show
    return templates


def render(template: str, **context: Any) -> Markup:
    return Markup(environment().get_template(f"{template}.html.jinja").render(context))


def as_html(results: Results) -> str:
    """One file with no script and nothing to fetch."""
    return str(render("report", results=results, view=View(is_saved=True, all_forecasters=True), style=_style()))


def table_as_html(table: tables.TextTable) -> str:
    return str(render("report", results=None, table=table, style=_style()))


def _style() -> Markup:
    sheets = (pkgutil.get_data("brierly.views", f"styles/{name}.css") for name in ("base", "results", "charts"))
    return Markup(b"".join(filter(None, sheets)).decode())
