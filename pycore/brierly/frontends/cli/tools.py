"""`brierly call`, and the four small tools for people."""

import argparse
from functools import partial
from typing import Any

from brierly.base import jsontext
from brierly.frontends.cli.parsing import Commands, add_flags, add_json_flag, add_positionals, given_flags, read_input
from brierly.frontends.cli.streams import say
from brierly.operations.table import OPERATIONS, Operation, find_operation

# Each command's operation. Its required arguments are given by position, and the rest as flags.
_COMMANDS = {
    "convert": "convert_odds",
    "implied": "implied_probabilities",
    "combine": "combine_forecasts",
    "bayes": "bayes_update",
}
_EVIDENCE = (
    "Write each piece of evidence as a likelihood ratio (4, or 3:1), or as its chance if yes and if no (80%/20%). "
    "LABEL= may stand in front."
)


def add_commands(commands: Commands) -> None:
    for command, name in _COMMANDS.items():
        operation = OPERATIONS[name]
        epilog = _EVIDENCE if command == "bayes" else None
        parser = commands.add_parser(command, help=operation.summary, description=operation.summary, epilog=epilog)
        add_positionals(parser, [argument for argument in operation.arguments if argument.required])
        add_flags(parser, [argument for argument in operation.arguments if not argument.required])
        add_json_flag(parser)
        parser.set_defaults(run=partial(_run_for_people, operation))

    summary = "Run an operation: its arguments as JSON on standard input, its result as JSON."
    parser = commands.add_parser("call", help=summary, description=summary)
    parser.add_argument("operation", metavar="OPERATION", help=", ".join(OPERATIONS))
    parser.set_defaults(run=_call)


def _call(arguments: argparse.Namespace) -> int:
    operation = find_operation(arguments.operation)
    result = operation(jsontext.loads_object(read_input("-").strip() or b"{}", "Standard input"))
    say(jsontext.dumps(result))
    return int(operation.is_flawed(result))


def _run_for_people(operation: Operation, arguments: argparse.Namespace) -> int:
    from brierly.frontends.tool_views import TOOL_VIEWS
    from brierly.views.plain import blocks_as_text

    given = given_flags(arguments, operation.arguments)
    if "evidence" in given:
        given["evidence"] = [_evidence(word) for word in given["evidence"]]
    result = operation(given)
    if arguments.json:
        say(jsontext.dumps(result))
    else:
        view, notes = (
            TOOL_VIEWS[operation.name](result, "percent"),
            [f"Note: {one['message']}" for one in result["notices"]],
        )
        say(blocks_as_text([str(view.answer), view.table, notes]))
    return 0


def _evidence(word: str) -> dict[str, Any]:
    label, _, strength = word.rpartition("=")
    if_yes, slash, if_no = strength.partition("/")
    piece = {"p_if_yes": if_yes, "p_if_no": if_no} if slash else {"likelihood_ratio": strength}
    return {"label": label or None, **piece}
