"""The real `brierly serve`, on a free port of this machine."""

import pytest

from command import running_server


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with running_server(folder) as server:
        yield server.url
    assert list(folder.iterdir()) == []


@pytest.fixture
def own_server(tmp_path):
    return running_server(tmp_path)
