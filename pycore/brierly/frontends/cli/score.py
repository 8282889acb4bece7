"""`brierly score`."""

import argparse
from functools import partial
from pathlib import Path
from typing import get_args

from brierly.analysis.selection.select import NothingToScore
from brierly.frontends.cli.parsing import Commands, add_flags, given_flags, read_input
from brierly.frontends.cli.streams import keep_line_ends, progress, say
from brierly.frontends.files import named_files, settings_beside
from brierly.frontends.recipe_files import read_recipe, write_recipe
from brierly.model.options import SCORE_OPTIONS
from brierly.operations.analyse import analyse
from brierly.predictions.settings import resolve_settings
from brierly.views.formats import Format, recipe_text, render, render_unscored

# On the command line, a recipe is given as a file.
_PLAIN_FLAGS = [option for option in SCORE_OPTIONS if option.name != "recipe"]


def add_commands(commands: Commands) -> None:
    description = (
        "Score one file, or forecasts, answers and prices in several. "
        "A column is given by its header, its number from 1, or `none`."
    )
    parser = commands.add_parser("score", help="Score forecasts from a file.", description=description)
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="text, CSV, JSON, a workbook or an export; - for standard input"
    )
    parser.add_argument("--format", choices=get_args(Format), default="text")
    add_flags(parser, _PLAIN_FLAGS)
    parser.add_argument("--recipe", metavar="FILE", help="Read the files as this saved recipe says, with no guessing.")
    parser.add_argument("--save-recipe", metavar="FILE", help="Write how the files were read, to use with --recipe.")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    first = arguments.files[0]
    settings = resolve_settings if first == "-" else partial(settings_beside, Path(first))
    files = named_files(arguments.files, read_input)
    options = given_flags(arguments, _PLAIN_FLAGS)
    if arguments.recipe is not None:
        options["recipe"] = read_recipe(Path(arguments.recipe))
    if arguments.format == "csv":
        keep_line_ends()
    try:
        with progress("Reading and scoring"):
            results = analyse(files, options, settings)
            report = render(results, arguments.format)
    except NothingToScore as error:
        if arguments.format == "text" or (arguments.format != "json" and error.code == "unresolved"):
            say(render_unscored(error, arguments.format))
        raise
    if arguments.save_recipe is not None:
        write_recipe(Path(arguments.save_recipe), recipe_text(results))
    say(report)
    return int(results.main.selection.remarks.problem_count > 0)
