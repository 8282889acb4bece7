"""The documents by which an agent finds its way, for the server and the static site alike."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from brierly.base import jsontext
from brierly.frontends.server.schemas import input_schema, output_schema
from brierly.operations.skill import skill_text, static_path
from brierly.operations.table import OPERATIONS
from brierly.predictions.catalog import PRESETS, catalog_json
from brierly.predictions.settings import resolve_settings
from brierly.version import __version__
from brierly.views.documents import render_document

API = "api/v1"
MARKDOWN, PLAIN, JSON = "text/markdown", "text/plain", "application/json"


@dataclass(frozen=True)
class Document:
    text: str
    media_type: str


@lru_cache(maxsize=8)  # A server is reached under a few names.
def discovery_files(server_url: str | None = None) -> dict[str, Document]:
    """By path. With no server, links are relative, so that they hold under any sub-path, and name no endpoint."""
    skills = {preset: skill_text(resolve_settings(preset)) for preset in PRESETS}
    spec = _format_description()
    context = {
        "base": server_url or "",
        "terms_path": "terms" if server_url else "terms/",
        "has_server": server_url is not None,
        "operations": OPERATIONS,
        "skill_hash": _sha256(skills["core"]),
        "presets": {static_path(preset): (preset, _sha256(text)) for preset, text in skills.items()},
    }
    index = render_document("llms.txt", **context)
    schemas = {name: (input_schema(operation), output_schema(operation)) for name, operation in OPERATIONS.items()}
    reference = render_document("operations.md", schemas=schemas, as_json=json.dumps, **context)
    return {
        "spec.md": Document(spec, MARKDOWN),
        "predictions.md": Document(skills["core"], MARKDOWN),
        **{static_path(preset): Document(text, MARKDOWN) for preset, text in skills.items()},
        # A skill's folder must carry its name.
        **{f"skills/{preset}/predictions/SKILL.md": Document(text, MARKDOWN) for preset, text in skills.items()},
        "settings.json": Document(jsontext.dumps(catalog_json()), JSON),
        "llms.txt": Document(index, PLAIN),
        "llms-full.txt": Document("\n".join([index, spec, reference, skills["core"]]), PLAIN),
        ".well-known/predictions.json": Document(jsontext.dumps(_manifest(server_url, skills["core"])), JSON),
    }


def terms_page() -> str:
    return render_document("terms.html")


def _manifest(server_url: str | None, skill: str) -> dict[str, object]:
    base = server_url or "../"
    manifest: dict[str, object] = {
        "name": "Brierly",
        "version": __version__,
        "predictions": 1,
        "spec": f"{base}spec.md",
        "skill": f"{base}predictions.md",
        "skill_sha256": _sha256(skill),
        "presets": {preset: base + static_path(preset) for preset in PRESETS},
        "settings": f"{base}settings.json",
        "llms": f"{base}llms.txt",
        "terms": f"{base}terms" if server_url else f"{base}terms/",
    }
    return (
        manifest | {"api": base + API, "openapi": f"{base}openapi.json", "mcp": f"{base}mcp"}
        if server_url
        else manifest
    )


def _format_description() -> str:
    """The manual's own page: copied into a wheel, and still in docs/ in a checkout."""
    package = Path(__file__).parents[2]
    copy = package / "format.md"
    return (copy if copy.exists() else package.parents[1] / "docs" / "format.md").read_text(encoding="utf-8")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
