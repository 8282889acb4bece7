"""Rendering the page, as the hosted index.html and as the single file."""

import base64
import os
from dataclasses import dataclass

import jinja2
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from brierly.frontends.page.browser import page_context
from sitebuild.bundling import bundle
from sitebuild.cache import fingerprint
from sitebuild.paths import WEB
from sitebuild.policy import content_security_policy

SITE_URL_SETTING = "BRIERLY_SITE_URL"


@dataclass(frozen=True)
class RuntimeFile:
    name: str
    gzipped: bytes

    @property
    def url(self) -> str:
        # Named by content, so releases never mix. Not ".gz", which some hosts unpack on the way.
        return f"runtime/{self.name}-{fingerprint([self.gzipped])}.bin"


class Page:
    def __init__(self, files: list[RuntimeFile]) -> None:
        self._files = files
        # Both are inlined, so that even a page saved without its other files can explain itself.
        self._script = bundle(WEB / "app" / "main.js", "--format=esm").decode()
        self._style = (bundle(WEB / "styles" / "main.css") + bundle(WEB / "engine" / "status.css")).decode()
        site_url = os.environ.get(SITE_URL_SETTING)
        self._context = {**page_context(), "download_url": site_url and f"{site_url.rstrip('/')}/brierly.html"}
        self._template = jinja2.Environment(
            loader=jinja2.FileSystemLoader(WEB / "templates"), autoescape=True, undefined=jinja2.StrictUndefined
        ).get_template("page.html.jinja")

    def hosted(self) -> bytes:
        def render(release: str) -> bytes:
            return self._render({"release": release, "policy": self._policy(may_reach_host=False)}, Markup())

        # The page names every runtime file by its hash, so its own hash identifies the whole release.
        return render(fingerprint([render("")]))

    def single_file(self, licenses: str) -> bytes:
        blocks = [Markup('<template id="licenses">{}</template>').format(licenses)]
        for file in self._files:
            encoded = Markup(base64.b64encode(file.gzipped).decode())
            blocks.append(Markup('<script type="text/plain" id="runtime-{}">{}</script>').format(file.name, encoded))
        return self._render(None, Markup("\n").join(blocks))

    def _policy(self, *, may_reach_host: bool) -> str:
        return content_security_policy(self._script, self._style, may_reach_host=may_reach_host)

    def _render(self, hosting: dict[str, str] | None, embedded: Markup) -> bytes:
        manifest = {
            "files": [{"name": file.name, "url": file.url, "size": len(file.gzipped)} for file in self._files],
            "hosting": hosting,
        }
        head = Markup(
            '<meta http-equiv="Content-Security-Policy" content="{}">\n'
            '<meta name="referrer" content="no-referrer">\n'
            "<style>{}</style>"
        ).format(self._policy(may_reach_host=hosting is not None), Markup(self._style))
        # The script comes before the embedded files, to start on them as they are parsed, and so that a copy
        # that was cut off can still say so.
        scripts = Markup(
            '<script type="application/json" id="runtime-manifest">{}</script>\n'
            '<script type="module" async>{}</script>\n{}'
        ).format(htmlsafe_json_dumps(manifest), Markup(self._script), embedded)
        return self._template.render(self._context, head=head, scripts=scripts, single_file=hosting is None).encode()
