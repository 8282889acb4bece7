"""The command line of build.py."""

import argparse
import subprocess
import sys

from sitebuild import environment
from sitebuild.paths import DIST, ROOT
from sitebuild.programs import BuildError


def main(arguments: list[str]) -> int:
    parser = _parser()
    options, unknown = parser.parse_known_args(arguments)
    if unknown and options.command != "test":
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        environment.install_python_packages(for_tests=options.command in ("test", "bench", "simulate"))
        if not environment.inside_venv():
            return subprocess.call([environment.VENV_PYTHON, ROOT / "build.py", *arguments])
        environment.install_node_packages()
        return _run_command(options, pytest_arguments=unknown)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="build.py", description="With no command, write the site to dist/.")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, serve on localhost and open a browser")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    commands.add_parser("test", help="run the checks; --all adds slow tests; the rest goes to pytest", add_help=False)
    commands.add_parser("bench", help="measure speed, memory and size beside their baselines")
    commands.add_parser("simulate", help="measure how often verdicts and intervals are right")
    return parser


def _run_command(options: argparse.Namespace, pytest_arguments: list[str]) -> int:
    # Imported late: these need the packages that main() has just installed.
    from sitebuild.checks import run_checks
    from sitebuild.preview import serve
    from sitebuild.site import build_site

    if options.command == "test":
        return run_checks(pytest_arguments)
    if options.command == "simulate":
        from benchmarks import false_advice, range_simulation, repeated_looks, simulation

        simulation.print_tables()
        repeated_looks.print_tables()
        false_advice.print_tables()
        range_simulation.print_tables()
        return 0
    build_site(DIST)
    print(f"Wrote dist/. The single file, dist/brierly.html, is {(DIST / 'brierly.html').stat().st_size / 1e6:.1f} MB.")
    if options.command == "serve":
        serve(DIST, options.port, open_browser=not options.no_open)
    if options.command == "bench":
        from benchmarks.speed import print_benchmarks
        from sitebuild.chromium import install_chromium_if_missing

        install_chromium_if_missing()
        print_benchmarks()
    return 0
