import hashlib
import json
import re
from urllib.parse import urljoin

import requests

import brierly
from site_server import SiteServer


def test_the_static_site_advertises_only_what_it_has(site):
    with SiteServer(site) as server:
        index = requests.get(f"{server.url}llms.txt").text
        links = [urljoin(server.url, link) for link in re.findall(r"\]\((.*?)\)", index)]
        manifest_url = f"{server.url}.well-known/predictions.json"
        manifest = requests.get(manifest_url).json()
        links += [urljoin(manifest_url, link) for link in re.findall(r'"(\.\./.*?)"', json.dumps(manifest))]
        assert len(links) == 19
        assert all(link.startswith(server.url) and requests.get(link).ok for link in links)
    assert not {"api", "openapi", "mcp"} & manifest.keys()
    assert "api/v1" not in (site / "llms-full.txt").read_text(encoding="utf-8")
    assert hashlib.sha256((site / "predictions.md").read_bytes()).hexdigest() == manifest["skill_sha256"]
    team = brierly.build_settings("team")
    assert (site / team["link"]).read_text(encoding="utf-8") == team["markdown"]

    assert (site / "skills/team/predictions/SKILL.md").read_text(encoding="utf-8") == team["markdown"]
