"""The page's way in: one function that takes and gives JSON text, so that no Python object outlives a call."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from brierly.base.errors import BrierlyError
from brierly.frontends.page import examples
from brierly.frontends.page.scoring import Calculator
from brierly.version import __version__

Action = Callable[[dict[str, Any], bytes | None], dict[str, Any]]

_calculator = Calculator()
_CALCULATOR_ACTIONS: dict[str, Action] = {
    "score": _calculator.score,
    "export": _calculator.export,
    "example": lambda request, _data: {"text": examples.EXAMPLES[request["name"]].make()},
}


@cache
def _toolkit_actions() -> dict[str, Action]:
    """Loaded on first use, so that the first score does not wait for it."""
    from brierly.frontends.page import settings, tools, workspace

    file = workspace.Workspace()
    return {
        "workspace": file.check,
        "export_workspace": file.export,
        "open_predictions": workspace.open_file,
        "edit": workspace.edit,
        "tool": tools.run_tool,
        "settings": settings.build,
    }


def handle(request: str, data: bytes | None = None) -> str:
    asked = json.loads(request)
    try:
        reply = (_CALCULATOR_ACTIONS.get(asked["action"]) or _toolkit_actions()[asked["action"]])(asked, data)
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
    from brierly.predictions.catalog import catalog_json
    from brierly.views import documents

    return {
        "opening": _opening_view(),
        "opening_text": examples.OPENING,
        "examples": examples.EXAMPLES,
        "limit": PAGE_BYTES,
        "predictions_limit": PREDICTIONS_BYTES,
        "arguments": tools.described_arguments(),
        "catalog": catalog_json(),
        "disclaimer": documents.DISCLAIMER,
        "terms": documents.TERMS,
        "version": __version__,
    }


def _opening_view() -> dict[str, Any]:
    return Calculator().score({}, examples.OPENING.encode())
