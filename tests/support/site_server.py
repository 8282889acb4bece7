"""A real static host for a built site: under a sub-path, with a log of requests, and able to misbehave."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/someone/brierly/"
EMPTY_SCRIPT = "/empty.js"  # A harmless target for requests that the browser ought to refuse.


class SiteServer:
    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        # From part of a path to a function that answers such requests instead, given the handler and the file's bytes.
        self.faults = {}
        self.stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + SUB_PATH
        self.empty_script_url = self.origin + EMPTY_SCRIPT

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.site.folder)

    def parse_request(self):
        understood = super().parse_request()
        if understood:
            self.server.site.requests.append(self.path)  # Whatever the method.
        return understood

    def do_GET(self):
        site = self.server.site
        if self.path == EMPTY_SCRIPT:
            return self.send_body(b"")
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH.rstrip("/"))
        for part, fault in site.faults.items():
            if part in self.path:
                return fault(self, (site.folder / self.path.lstrip("/")).read_bytes())
        return super().do_GET()

    def send_body(self, body, announced_length=None):
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.send_header("Content-Length", str(announced_length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def send_head(self):
        # Releases built within one second share a modification time, and would pass for unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self):
        # As GitHub Pages sends them. The second also means that CORS cannot be what stops a request.
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass
