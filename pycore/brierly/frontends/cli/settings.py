"""`brierly settings` and `brierly skill`, and the flags that choose settings."""

import argparse
import contextlib
from pathlib import Path

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.frontends.cli.parsing import Commands, Parser, add_json_flag
from brierly.frontends.cli.streams import say, warn
from brierly.frontends.files import exclusive, replace_whole, settings_beside
from brierly.operations.skill import built
from brierly.predictions.catalog import CATALOG, PRESETS
from brierly.predictions.settings import FILE_NAME, Settings, resolve_settings, spelled

DEFAULT_FILE = Path("PREDICTIONS.md")


def add_commands(commands: Commands) -> None:
    summary = f"Show the settings, from {FILE_NAME} in this folder unless a preset is given."
    parser = commands.add_parser("settings", help=summary, description=summary)
    add_settings_flags(parser)
    parser.add_argument("--save", action="store_true", help=f"Write them to {FILE_NAME}.")
    add_json_flag(parser)
    parser.set_defaults(run=_settings)

    summary = "Print the agent skill, a SKILL.md with the settings written in."
    parser = commands.add_parser("skill", help=summary, description=summary)
    add_settings_flags(parser)
    parser.add_argument("--output", metavar="PATH", help="Write it there instead, making the folder if need be.")
    parser.set_defaults(run=_skill)


def add_settings_flags(parser: Parser) -> None:
    parser.add_argument("--preset", choices=list(PRESETS), help=f"Start from this preset, and not from {FILE_NAME}.")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="Change one setting.")


def chosen_settings(arguments: argparse.Namespace, file: Path = DEFAULT_FILE) -> Settings:
    start = resolve_settings(arguments.preset) if arguments.preset else settings_beside(file)
    for change in arguments.set:
        if "=" not in change:
            raise BrierlyError("usage", f"--set {quoted(change)} gives no value.", "Write it like --set extremize=1.5.")
    settings = resolve_settings(start.preset, start.changes | dict(change.split("=", 1) for change in arguments.set))
    settings.notices[:0] = start.notices
    for notice in settings.notices:
        warn(f"brierly: note: {notice['message']}\n")
    return settings


def _settings(arguments: argparse.Namespace) -> int:
    from brierly.views.plain import blocks_as_text
    from brierly.views.tables import TextTable

    settings = chosen_settings(arguments)
    if arguments.save:
        _write(Path(FILE_NAME), settings.as_file())
    if arguments.json:
        say(jsontext.dumps(built(settings)))
        return 0
    rows = [
        [name, spelled(value) + (" *" if name in settings.changes else ""), CATALOG[name].meaning]
        for name, value in settings.values.items()
    ]
    title = f"Preset {settings.preset}" + (" (* changed)" if settings.changes else "")
    say(blocks_as_text([TextTable(title, ["Setting", "Value", "Meaning"], rows, (0, 1, 2))]))
    say(f"\nTo install the skill:\n{built(settings)['install']}\n")
    return 0


def _skill(arguments: argparse.Namespace) -> int:
    text = built(chosen_settings(arguments))["markdown"]
    if arguments.output:
        _write(Path(arguments.output).expanduser(), text)
    else:
        say(text)
    return 0


def _write(path: Path, text: str) -> None:
    with contextlib.suppress(OSError):  # Writing then fails too, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    with exclusive(path) as real:
        replace_whole(real, text.encode())
    warn(f"Wrote {path}\n")
