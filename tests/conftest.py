"""Shared by every test. Also loaded inside Pyodide, so anything native is imported where it is used."""

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A fresh build of the checkout, laid out like dist/. Copy it before changing it."""
    from sitebuild.site import build_site

    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
