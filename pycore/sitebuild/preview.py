"""Serving the built site on this machine."""

import functools
import threading
import webbrowser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from sitebuild.programs import BuildError


class _FreshFiles(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A reload must show the latest build.
        super().end_headers()


def serve(site: Path, port: int, *, open_browser: bool) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), functools.partial(_FreshFiles, directory=site))
    except OSError as error:
        raise BuildError(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.") from error
    with server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Brierly is at {address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            # A text-mode browser blocks until it is closed, and would wait for this server forever.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
