"""A static host behind one line of limited speed, which all its responses share."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from typing import Any

BITS_PER_SECOND = 20_000_000
_ROUND_TRIP_SECONDS = 0.03
_CHUNK_BYTES = 16_384


class SlowLine(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/"
        # The time of day at which each chunk was sent, and its size.
        self.sent: list[tuple[float, int]] = []
        self._lock = threading.Lock()
        self._free_at = 0.0

    def carry(self, size: int) -> None:
        with self._lock:
            # A little slack, or the time that Python takes between two chunks would slow the line.
            arrival = self._free_at = max(self._free_at, time.time() - 0.005) + 8 * size / BITS_PER_SECOND
        time.sleep(max(0, arrival - time.time()))
        self.sent.append((arrival, size))


class _Handler(BaseHTTPRequestHandler):
    server: SlowLine

    def do_GET(self) -> None:
        time.sleep(_ROUND_TRIP_SECONDS)
        file = self.server.folder / (self.path.lstrip("/") or "index.html")
        is_text = file.suffix != ".bin"
        body = gzip.compress(file.read_bytes()) if is_text else file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", guess_type(file)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip" if is_text else "identity")
        self.end_headers()
        with suppress(ConnectionError):
            for start in range(0, len(body), _CHUNK_BYTES):
                self.server.carry(len(chunk := body[start : start + _CHUNK_BYTES]))
                self.wfile.write(chunk)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[SlowLine]:
    with SlowLine(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
