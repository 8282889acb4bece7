"""`brierly check`, and the commands that edit a PREDICTIONS.md file."""

import argparse
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path

from brierly.base import jsontext
from brierly.base.arguments import arguments_of, check_all
from brierly.base.errors import BrierlyError
from brierly.base.limits import PREDICTIONS_BYTES
from brierly.base.phrases import counted, one_line
from brierly.frontends.cli.git_versions import versions_in_git
from brierly.frontends.cli.parsing import Commands, add_flags, add_json_flag, add_positionals, given_flags, read_input
from brierly.frontends.cli.settings import DEFAULT_FILE, add_settings_flags, chosen_settings
from brierly.frontends.cli.streams import progress, say, warn
from brierly.frontends.files import exclusive, read_path, replace_whole, settings_beside
from brierly.operations.check import check_json
from brierly.predictions.check import check_text
from brierly.predictions.edit import EDITS, Edited, Editor
from brierly.predictions.encoding import decode, encode
from brierly.predictions.questions import FileProblem, calendar_date

_POSITIONAL = {"new": ["title"], "forecast": ["id", "probability"], "resolve": ["id", "outcome"], "reopen": ["id"]}


def add_commands(commands: Commands) -> None:
    summary = "Check PREDICTIONS.md files. Prints file:line: severity: message, and fails on an error."
    parser = commands.add_parser("check", help=summary, description=summary)
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"Default: {DEFAULT_FILE}. - is standard input.")
    parser.add_argument("--today", metavar="DATE", help="The date from which to judge what is overdue or stale.")
    earlier = parser.add_mutually_exclusive_group()
    earlier.add_argument("--against", metavar="OLD_FILE", help="Fail if this earlier version's history was rewritten.")
    earlier.add_argument("--against-git", metavar="COMMIT", help="The same, for the file as this commit has it.")
    parser.add_argument("--strict", action="store_true", help="Fail on a warning too.")
    add_settings_flags(parser)
    add_json_flag(parser)
    parser.set_defaults(run=_check)

    for command, edit in EDITS.items():
        parser = commands.add_parser(command, help=edit.__doc__, description=edit.__doc__)
        add_positionals(parser, [one for one in arguments_of(edit) if one.name in _POSITIONAL[command]])
        add_flags(parser, [one for one in arguments_of(edit) if one.name not in _POSITIONAL[command]])
        parser.add_argument("--file", dest="path", type=Path, default=DEFAULT_FILE, help=f"Default: {DEFAULT_FILE}.")
        add_json_flag(parser)
        parser.set_defaults(run=partial(_edit, edit))


def _check(arguments: argparse.Namespace) -> int:
    files, today = arguments.files or [str(DEFAULT_FILE)], calendar_date(arguments.today, "--today")
    if (arguments.json or arguments.against) and len(files) > 1:
        flag = "--json" if arguments.json else "--against"
        raise BrierlyError("usage", f"{flag} checks one file at a time.", "Run it once for each.")
    if "-" in files and (arguments.against == "-" or arguments.against_git):
        raise BrierlyError("usage", "Standard input cannot be held against itself or git.", "Name the file.")
    status = 0
    for name in files:
        try:
            text, _ = decode(read_input(name, PREDICTIONS_BYTES))
            with progress("Checking"):
                checked = check_text(text, chosen_settings(arguments, Path(name)), today, _earlier(arguments, name))
        except BrierlyError as error:
            if len(files) == 1:
                raise
            warn(f"brierly: {one_line(name)}: {error}\n")
            status = 2
            continue
        status = max(status, int(bool(checked.problems if arguments.strict else checked.errors)))
        if arguments.json:
            say(jsontext.dumps(check_json(checked)))
            continue
        say("".join(_as_line(name, problem) for problem in checked.problems))
        counts = {"question": len(checked.questions), "error": len(checked.errors)}
        counts["warning"] = len(checked.problems) - len(checked.errors)
        warn(f"{one_line(name)}: {', '.join(counted(count, noun) for noun, count in counts.items())}\n")
    return status


def _earlier(arguments: argparse.Namespace, name: str) -> list[str]:
    """Return the texts of the versions that a file is to be held against."""
    if arguments.against_git:
        if not (versions := versions_in_git(Path(name), arguments.against_git)):
            warn(f"brierly: note: {one_line(name)} is new in git, so it has no earlier version to be held against.\n")
        return [decode(data)[0] for data in versions]
    return [decode(read_input(arguments.against, PREDICTIONS_BYTES))[0]] if arguments.against else []


def _edit(edit: Callable[..., Edited], arguments: argparse.Namespace) -> int:
    given = check_all(arguments_of(edit), given_flags(arguments, arguments_of(edit)))
    settings = settings_beside(arguments.path)
    with exclusive(arguments.path) as path:
        is_new_file = edit is Editor.new and not path.exists()
        text, encoding = decode(b"" if is_new_file else read_path(path, PREDICTIONS_BYTES))
        if edit is Editor.forecast:
            given.setdefault("date", f"{datetime.now():%Y-%m-%d %H:%M}")
        edited = edit(Editor(text, date.today()), **given)
        replace_whole(path, encode(edited.text, encoding))
    problems = edited.new_problems(settings, date.today())
    if arguments.json:
        say(jsontext.dumps({"id": edited.id, "line": edited.line, "problems": problems}))
    else:
        say(f"{edited.id}\n")
        warn("".join(_as_line(str(arguments.path), problem) for problem in problems))
    return int(any(problem["severity"] == "error" for problem in problems))


def _as_line(name: str, problem: FileProblem) -> str:
    return f"{one_line(name)}:{problem['line']}: {problem['severity']}: {problem['message']} [{problem['code']}]\n"
