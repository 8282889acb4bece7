"""The page's way in: one function that takes and gives JSON text, so that no Python object outlives a call."""

import json
from collections.abc import Callable
from functools import cache

from brierly.base.errors import BrierlyError
from brierly.frontends.page import examples
from brierly.frontends.page.scoring import Calculator, ScoreReply, TextReply
from brierly.version import __version__


class ExampleReply(TextReply):
    files: dict[str, str]


def _example(_data: None, name: str) -> ExampleReply:
    example = examples.EXAMPLES[name]
    return {"text": example.make(), "files": example.make_files()}


_calculator = Calculator()
_CALCULATOR_ACTIONS: dict[str, Callable[..., object]] = {
    "score": _calculator.score,
    "export": _calculator.export,
    "post": _calculator.post,
    "recipe": _calculator.recipe,
    "example": _example,
}


@cache
def _toolkit_actions() -> dict[str, Callable[..., object]]:
    """Loaded on first use, so that the first score does not wait for it."""
    from brierly.frontends.page import resolving, tools, workspace

    file = workspace.Workspace()
    return {
        "workspace": file.check,
        "export_workspace": file.export,
        "open_predictions": workspace.open_file,
        "save_predictions": workspace.save_file,
        "resolve": resolving.resolve,
        "edit": workspace.edit,
        "tool": tools.run_tool,
        "settings": tools.build_settings,
    }


def handle(request: str, data: bytes | None = None) -> str:
    arguments = json.loads(request)
    name = arguments.pop("action")
    try:
        reply = (_CALCULATOR_ACTIONS.get(name) or _toolkit_actions()[name])(data, **arguments)
    except BrierlyError as error:
        reply = error.to_dict()
    return json.dumps(reply, allow_nan=False)


def warm_up() -> None:
    """Load the templates while the reader is still looking at the example."""
    _opening_view()


def page_context() -> dict[str, object]:
    """What the page's template needs at build time."""
    from brierly.base.limits import PAGE_BYTES, PREDICTIONS_BYTES
    from brierly.frontends.page import tools
    from brierly.model.lapsing import LAPSE_WITH_A_ROLE, LAPSE_WITH_AN_OPTION
    from brierly.model.options import FILE_OPTIONS
    from brierly.model.roles import USER_ROLES
    from brierly.predictions.catalog import CHOICES_IN_WORDS, TITLES, catalog_json
    from brierly.views import documents

    return {
        "opening": _opening_view(),
        "opening_text": examples.OPENING,
        "examples": examples.EXAMPLES,
        "limit": PAGE_BYTES,
        "predictions_limit": PREDICTIONS_BYTES,
        "lapsing": {"withOption": LAPSE_WITH_AN_OPTION, "withRole": LAPSE_WITH_A_ROLE},
        "option_kinds": {
            "forOneFile": list(FILE_OPTIONS),
            "severalColumns": [name for name, role in USER_ROLES.items() if role.takes_several],
            "roles": list(USER_ROLES),
        },
        "arguments": tools.described_arguments(),
        "catalog": catalog_json(),
        "setting_titles": TITLES,
        "choices_in_words": CHOICES_IN_WORDS,
        "disclaimer": documents.DISCLAIMER,
        "terms": documents.TERMS,
        "version": __version__,
    }


def _opening_view() -> ScoreReply:
    return Calculator().score(examples.OPENING.encode(), options={}, view={})
