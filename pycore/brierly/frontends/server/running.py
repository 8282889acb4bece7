"""Starting the servers."""

import socket

import anyio
import uvicorn

from brierly.base.errors import BrierlyError
from brierly.frontends.server.app import create_app
from brierly.frontends.server.discovery import API
from brierly.frontends.server.logs import LOG, start_logging
from brierly.frontends.server.mcp_server import serve_stdio


def run_http(host: str, port: int) -> None:
    start_logging()
    is_v6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise BrierlyError(
            "cannot-listen", f"Cannot listen on {host}, port {port}: {error}.", "Try another --port."
        ) from None
    # Without this, each reply on a kept connection waits some 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if is_v6 else host
    url = f"http://{name}:{listener.getsockname()[1]}"
    LOG.info("The API is at %s/%s and MCP at %s/mcp", url, API, url)
    # No access log: a query is the user's input.
    config = uvicorn.Config(create_app(name), log_config=None, access_log=False, timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([listener])


def run_stdio() -> None:
    start_logging()
    anyio.run(serve_stdio)
