"""The `brierly` command. Exit status: 0 fine, 1 a result with invalid input, 2 no result."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import flag, one_line
from brierly.frontends.cli.parsing import Parser, wants_json
from brierly.version import __version__


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again at exit, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _run(words: list[str]) -> int:
    parser = Parser(prog="brierly", description="How good are your probability forecasts?")
    parser.add_argument("--version", action="version", version=f"brierly {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # Start-up makes nothing but objects that stay, and scoring need not wait for the other commands to load.
    gc.disable()
    for module in ["score"] if words[:1] == ["score"] else ["score", "tools", "predictions", "settings", "servers"]:
        import_module(f"{__name__}.{module}").add_commands(commands)
    gc.freeze()
    gc.enable()
    try:
        arguments = parser.parse_args(words)
        if "run" not in arguments:
            parser.print_help()
            return 2
        return int(arguments.run(arguments))
    except MemoryError:
        error = BrierlyError("out-of-memory", "There is not enough memory for this input.", "Split it into parts.")
    except BrierlyError as refusal:
        error = refusal
    worded = error.to_dict() if words[:1] == ["call"] else error.to_dict(flag)
    if wants_json(words):
        sys.stdout.write(jsontext.dumps(worded))
    else:
        print(f"brierly: {worded['error']['message']}", file=sys.stderr)
        sys.stderr.writelines(f"  {one_line(answer.with_flags())}\n" for answer in error.answers)
    return 2
