"""`brierly serve` and `brierly mcp`, which need the `server` extra."""

import argparse
from importlib.util import find_spec

from brierly.base.errors import BrierlyError
from brierly.frontends.cli.parsing import Commands


def add_commands(commands: Commands) -> None:
    summary = "Serve the HTTP API and MCP. Needs the server extra."
    parser = commands.add_parser("serve", help=summary, description=summary)
    parser.add_argument("--port", type=int, default=8787, metavar="N", help="Default: 8787. 0 takes any free port.")
    parser.add_argument("--host", default="127.0.0.1", help="Default: 127.0.0.1. There is no key, so take care.")
    parser.set_defaults(run=_serve)

    summary = "Speak MCP on standard input and output. Needs the server extra."
    commands.add_parser("mcp", help=summary, description=summary).set_defaults(run=_mcp)


def _serve(arguments: argparse.Namespace) -> int:
    _require_the_extra()
    from brierly.frontends.server.running import run_http

    run_http(arguments.host, arguments.port)
    return 0


def _mcp(_arguments: argparse.Namespace) -> int:
    _require_the_extra()
    from brierly.frontends.server.running import run_stdio

    run_stdio()
    return 0


def _require_the_extra() -> None:
    if not all(map(find_spec, ("fastapi", "mcp", "uvicorn"))):
        remedy = 'In a clone of Brierly, run: pip install ".[server]"'
        raise BrierlyError("missing-extra", "This command needs the server extra, which is not installed.", remedy)
