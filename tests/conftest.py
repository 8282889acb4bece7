"""Shared by every test. Also loaded inside Pyodide, so anything native is imported where it is used."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked slow")


@pytest.hookimpl(trylast=True)  # After -k and -m have chosen.
def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests, unless nothing else was asked for."""
    quick = [item for item in items if not item.get_closest_marker("slow")]
    if quick and not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = quick


def pytest_configure():
    """Look for garbage less often, since the collected tests make each look long. Freezing them upsets Hypothesis."""
    gc.set_threshold(50_000)


def pytest_report_header(config):
    return None if config.getoption("--all") else "slow tests: run only with --all, or if nothing else is selected"


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """Builds the site into a folder of the given name, unless this or another xdist worker already has."""
    from filelock import FileLock

    from sitebuild.site import build_site

    own = tmp_path_factory.getbasetemp()
    common = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def build(name):
        folder = common / name
        # One lock for all names, since the builds fill the same cache.
        with FileLock(common / "build.lock"):
            if not folder.exists():
                build_site(common / "draft")
                (common / "draft").rename(folder)
        return folder

    return build


@pytest.fixture(scope="session")
def site(built_once):
    """A fresh build of the checkout, laid out like dist/. Copy it before changing it."""
    return built_once("site")
