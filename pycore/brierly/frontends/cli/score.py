"""`brierly score`."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import get_args

from brierly.analysis.select import NothingToScore
from brierly.frontends.cli.parsing import Commands, add_flags, given_flags, read_input
from brierly.frontends.files import settings_beside
from brierly.model.options import SCORE_OPTIONS
from brierly.operations.analyse import analyse
from brierly.predictions.settings import resolve_settings
from brierly.views.formats import Format, render, render_unscored


def add_commands(commands: Commands) -> None:
    description = "Score forecasts from a file. A column is given by its header, its number from 1, or `none`."
    parser = commands.add_parser("score", help="Score forecasts from a file.", description=description)
    parser.add_argument("file", metavar="FILE", help="text, CSV, JSON, a workbook or an export; - for standard input")
    parser.add_argument("--format", choices=get_args(Format), default="text")
    add_flags(parser, SCORE_OPTIONS)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    settings = resolve_settings if arguments.file == "-" else partial(settings_beside, Path(arguments.file))
    try:
        analysis = analyse(read_input(arguments.file), given_flags(arguments, SCORE_OPTIONS), settings)
    except NothingToScore as error:
        if arguments.format == "text":
            sys.stdout.write(render_unscored(error.selection))
        raise
    sys.stdout.write(render(analysis, arguments.format))
    return int(analysis.selection.remarks.problem_count > 0)
