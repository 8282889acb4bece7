"""One run of the command, from its words to its exit status."""

import gc
from importlib import import_module

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import flag, one_line, quoted
from brierly.frontends.cli.parsing import Parser, wants_json
from brierly.frontends.cli.streams import Unwritable, say, use_utf8, warn
from brierly.version import __version__
from brierly.views.asking import offer


def parser_for(words: list[str]) -> Parser:
    parser = Parser(prog="brierly", description="How good are your probability forecasts?")
    parser.add_argument("--version", action="version", version=f"brierly {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # Start-up makes nothing but objects that stay, and scoring need not wait for the other commands to load.
    gc.disable()
    is_scoring = words[:1] == ["score"]
    for module in ["score"] if is_scoring else ["score", "tools", "predictions", "status", "settings", "servers"]:
        import_module(f"{__package__}.{module}").add_commands(commands)
    if is_scoring:
        import_module("brierly.reading.detecting")  # The reader would load it later, and more slowly.
    gc.freeze()
    gc.enable()
    return parser


def run(parser: Parser, words: list[str]) -> int:
    use_utf8()
    try:
        try:
            return _run(parser, words)
        finally:
            say("")  # What argparse has printed may still be in the buffer.
    except Unwritable as error:
        warn(f"brierly: The output cannot be written: {error}.\n")
        return 2


def _run(parser: Parser, words: list[str]) -> int:
    try:
        arguments = parser.parse_args(words)
        if "run" not in arguments:
            parser.print_help()
            return 2
        return int(arguments.run(arguments))
    except MemoryError:
        error = BrierlyError("out-of-memory", "There is not enough memory for this input.", "Split it into parts.")
    except OSError as failure:
        cause = (
            f"{quoted(failure.filename, 200) if failure.filename else 'The input'} cannot be read: {failure.strerror}."
        )
        error = BrierlyError("unreadable-file", cause, "Check the folder and its permissions.")
    except BrierlyError as refusal:
        error = refusal
    worded = error.to_dict() if words[:1] == ["call"] else error.to_dict(flag)
    if wants_json(words):
        say(jsontext.dumps(worded))
    else:
        warn(f"brierly: {worded['error']['message']}\n")
        warn("".join(f"  {one_line(line)}\n" for line in offer(error.answers).with_flags()))
    return 2
