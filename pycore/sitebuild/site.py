"""Putting dist/ together."""

import shutil
from pathlib import Path

from brierly.frontends.server.discovery import discovery_files, terms_page
from sitebuild.archives import gzipped
from sitebuild.bundling import bundle
from sitebuild.licenses import licenses_text
from sitebuild.page import Page, RuntimeFile
from sitebuild.paths import WEB, write_tree
from sitebuild.runtime import Runtime, build_runtime


def static_files() -> dict[str, bytes]:
    """What the hosted site carries beside the app, by path. Add further documents here."""
    return {
        "licenses.txt": licenses_text().encode("utf-8-sig"),  # The mark tells a browser the encoding on any host.
        ".nojekyll": b"",
        **{path: document.text.encode() for path, document in discovery_files().items()},
        "terms/index.html": terms_page().encode(),
    }


def build_site(destination: Path, runtime: Runtime | None = None) -> None:
    runtime = runtime or build_runtime()
    runtime_files = [RuntimeFile(name, gzipped(name, content)) for name, content in runtime.files.items()]
    page = Page(runtime_files)
    files = {
        "index.html": page.hosted(),
        "brierly.html": page.single_file(licenses_text()),
        "service-worker.js": bundle(WEB / "engine" / "worker" / "service-worker.js"),
        **{file.url: file.gzipped for file in runtime_files},
        **static_files(),
    }
    shutil.rmtree(destination, ignore_errors=True)
    write_tree(destination, files)
