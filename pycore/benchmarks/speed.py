"""`python3 build.py bench`: each figure beside its baseline, from one run."""

import os
import platform
from collections.abc import Callable

from benchmarks import inputs, page, processes
from benchmarks.processes import Cost, medians
from sitebuild.paths import DIST

MILLION = 1_000_000


def print_benchmarks() -> None:
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}; medians of {processes.RUNS} runs\n")
    print("| What | Brierly | Baseline | Ratio | Target |\n|---|--:|--:|--:|--:|")
    own, stock = page.cold_start()
    _row("Cold open to the first score, against stock Pyodide", own, stock, "s", 0.4)

    clean = inputs.clean(MILLION)
    native, peer, messy = medians(processes.score(clean), processes.peer(clean), processes.score(inputs.messy(MILLION)))
    _rows("A million rows on the command line, against pandas and scikit-learn", native, peer, 0.5, 1)
    seconds, longest_task = page.open_file(clean)
    _row("The same file in the page, against that native script", seconds, peer.seconds, "s", 1)
    _row("The same rows, messy, against the clean file", messy.seconds, native.seconds, "s", 3)

    matches = inputs.matches(300_000)
    native, peer = medians(processes.score(matches), processes.peer(matches, "peer_matches.py"))
    _row("300,000 three-way forecasts with odds, against pandas and scikit-learn", native.seconds, peer.seconds, "s", 1)

    growing: list[tuple[str, int, Callable[[int], processes.Command]]] = [
        ("rows", MILLION, lambda rows: processes.score(inputs.clean(rows))),
        ("distinct probabilities", MILLION, lambda rows: processes.score(inputs.clean(rows, 12))),
        ("forecasters", 2_000, lambda people: processes.score(inputs.tournament(people))),
        ("questions by 900 forecasters, 2% filled", 5_000, lambda rows: processes.score(inputs.sparse_sheet(rows))),
        ("forecasts joined to answers and prices", MILLION, lambda rows: processes.score(*inputs.three_files(rows))),
        ("PREDICTIONS.md questions", 10_000, lambda questions: processes.check(inputs.predictions(questions))),
    ]
    for what, count, command in growing:
        larger, smaller = medians(command(count), command(count // 10))
        _rows(f"{count:,} {what}, against a tenth", larger, smaller, 12, 12)

    _alone("Fetched before the first score, gzipped", page.megabytes_fetched(), "MB", 10)
    _alone("The single file", (DIST / "brierly.html").stat().st_size / 1e6, "MB", 14)
    _alone("A keystroke to the new result, at 1,000 rows", page.keystroke(inputs.clean(1000).read_text()), "ms", 100)
    longest = f"{longest_task:.0f} ms" if longest_task else "under 50 ms"
    print(f"| The longest main-thread task while a million rows are scored | {longest} | | | |")


def _rows(what: str, own: Cost, baseline: Cost, time_target: float, memory_target: float) -> None:
    _row(what, own.seconds, baseline.seconds, "s", time_target)
    _row("… peak memory", own.megabytes, baseline.megabytes, "MB", memory_target)


def _row(what: str, own: float, baseline: float, unit: str, target: float) -> None:
    places, missed = 2 if unit == "s" else 0, " (missed)" * (own / baseline > target)
    figures = f"{own:.{places}f} {unit} | {baseline:.{places}f} {unit} | {own / baseline:.2f}×"
    print(f"| {what} | {figures} | {target:g}×{missed} |", flush=True)


def _alone(what: str, own: float, unit: str, target: float) -> None:
    print(f"| {what} | {own:.1f} {unit} | | | {target:g} {unit}{' (missed)' * (own > target)} |", flush=True)
