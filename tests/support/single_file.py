"""Taking the single file apart, to try the engine on runtime files other than the built ones."""

import base64
import gzip
import re


def _block(site, name):
    html = (site / "brierly.html").read_text(encoding="utf-8")
    return html, re.search(f'id="runtime-{name}">([^<]*)<', html)[1]


def with_runtime_file(site, name, gzipped):
    html, encoded = _block(site, name)
    return html.replace(encoded, base64.b64encode(gzipped).decode())


def without_runtime(site):
    """The single file with nothing in its runtime files, for a tab that borrows its Python. It loads far faster."""
    html, nothing = (site / "brierly.html").read_text(encoding="utf-8"), base64.b64encode(gzip.compress(b"")).decode()
    return re.sub(r'(type="text/plain" id="runtime-[a-z]+">)[^<]*', rf"\g<1>{nothing}", html)
