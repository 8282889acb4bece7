"""Finding, or else installing, the browser that the tests drive."""

import os
import shutil
import sys

from sitebuild.programs import BuildError, run

SETTING = "BRIERLY_CHROMIUM"
USUAL_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium() -> str | None:
    """The browser named in the setting or found on PATH. None stands for Playwright's own."""
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise BuildError(f"{SETTING} is {named!r}, which is not a program. Name a Chromium or Chrome, or unset it.")
    return next(filter(None, map(shutil.which, USUAL_NAMES)), None)


def install_chromium_if_missing() -> None:
    if find_chromium():
        return
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
    else:
        run(sys.executable, "-m", "playwright", "install", "chromium")
