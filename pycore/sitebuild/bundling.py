"""Bundling scripts and styles with esbuild."""

from pathlib import Path

from sitebuild.paths import WEB
from sitebuild.programs import BuildError, run

# The worker starts from a base64 data: URL, and Chromium drops a URL longer than 2 MiB.
LARGEST_WORKER_BYTES = 1_550_000
# Pyodide mentions these for its use under Node; a browser never asks for them.
NODE_ONLY = ("--external:node:*", "--external:ws")


def bundle(entry: Path, *options: str) -> bytes:
    arguments: list[str | Path] = [entry, "--bundle", "--minify", "--log-level=warning", *options]
    return run("node", WEB / "node_modules" / "esbuild" / "bin" / "esbuild", *arguments, cwd=WEB, capture=True)


def bundle_worker() -> bytes:
    """The worker with Pyodide's JavaScript inside it, since it may load nothing."""
    script = bundle(
        WEB / "engine" / "worker" / "main.js",
        "--format=esm",
        # Without a name, every line of every stack trace would hold the whole data: URL.
        "--footer:js=//# sourceURL=brierly-worker.js",
        *NODE_ONLY,
    )
    if len(script) > LARGEST_WORKER_BYTES:
        raise BuildError(f"The worker is {len(script)} bytes; Chromium cannot start one over {LARGEST_WORKER_BYTES}.")
    return script
