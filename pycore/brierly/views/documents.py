"""Plain-text documents from templates. Nothing that a user typed goes into them, so nothing is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from brierly.version import __version__
from brierly.views.chances import shown_as

DISCLAIMER = "Every tool here is arithmetic on your own numbers, for information only: no bets, no picks, no live data."
TERMS = (
    "Brierly is provided as is, without warranty of any kind.",
    "Its figures are unverified estimates, worked out from the numbers that you give it.",
    "Nothing in it is betting, trading, investment, financial, legal or tax advice.",
)


@cache
def _environment() -> Environment:
    loader = PackageLoader("brierly.views", "templates/documents")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.globals.update(disclaimer=DISCLAIMER, terms=TERMS, version=__version__, shown_as=shown_as)
    return templates


def render_document(name: str, **context: Any) -> str:
    return _environment().get_template(f"{name}.jinja").render(context)
