"""`python3 build.py bench`: each figure beside its baseline, from one run."""

import compileall
import os
import platform
from collections.abc import Callable

from benchmarks import baseline_sites, inputs, page, processes
from benchmarks.in_python import brier_of_arrays
from benchmarks.processes import Cost, medians
from sitebuild.paths import DIST, ROOT

MILLION = 1_000_000
PEER = "against pandas and scikit-learn"


def print_benchmarks() -> None:
    compileall.compile_dir(ROOT / "pycore" / "brierly", quiet=1)  # As an installer would.
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}; medians of {processes.RUNS} runs\n")
    print("| What | Brierly | Baseline | Ratio |\n|---|--:|--:|--:|")
    _starting()
    _scoring()
    _growing()
    _joining()


def _starting() -> None:
    release, against = baseline_sites.of_the_release(), f"against release {baseline_sites.RELEASE}"
    _rows(f"First score, hosted, {against}", page.first_score_hosted(DIST, release), "fetched by then")
    own, released, plain = page.first_score_saved(DIST, release, baseline_sites.without_precompiling())
    _rows(f"First score from the saved copy, {against}", [own, released], "the file")
    _row("… against the same copy with nothing compiled ahead", own.seconds, plain.seconds, "s")
    delay = page.keystroke(inputs.clean(1000).read_text())
    print(f"| A keystroke to the new result, at 1,000 rows | {delay:.0f} ms | | |")


def _scoring() -> None:
    own, peer = brier_of_arrays(MILLION)
    _row("`score(p, y).brier` on a million floats, against scikit-learn", 1000 * own.seconds, 1000 * peer.seconds, "ms")

    clean = inputs.clean(MILLION)
    own, peer, messy = medians(processes.score(clean), processes.peer(clean), processes.score(inputs.messy(MILLION)))
    _rows(f"A million rows on the command line, {PEER}", [own, peer])
    seconds, longest_task = page.open_file(clean)
    _row("The same file in the page, against that native script", seconds, peer.seconds, "s")
    print(f"| … the longest main-thread task | {f'{longest_task:.0f}' if longest_task else 'under 50'} ms | | |")
    _row("The same rows, messy, against the clean file", messy.seconds, own.seconds, "s")

    distinct, matches, lines = inputs.clean(MILLION, 12), inputs.matches(300_000), inputs.json_lines(MILLION)
    _rows(f"A million distinct values, {PEER}", medians(processes.score(distinct), processes.peer(distinct)))
    own, peer = medians(processes.score(matches), processes.peer(matches, "peer_matches.py"))
    _row(f"300,000 three-way forecasts with odds, {PEER}", own.seconds, peer.seconds, "s")
    hub = inputs.quantile_rows(MILLION)
    script = [*processes.peer(hub[0], "peer_quantiles.py"), hub[1]]
    own, peer, bare = medians(processes.score(*hub), [*script, "--verdicts"], script)
    _rows("A million quantile rows and their outcomes, against pandas, scoringrules and SciPy", [own, peer])
    _row("… against that script without its tests for luck", own.seconds, bare.seconds, "s")
    [own] = medians(processes.score(lines))
    _row("Peak memory for a million JSON Lines, against the file", own.megabytes, lines.stat().st_size / 1e6, "MB")
    file = inputs.predictions(10_000)
    edit, check = medians(processes.edit(file), processes.check(file))
    _row("One edit among 10,000 PREDICTIONS.md questions, against a check", edit.seconds, check.seconds, "s")


def _growing() -> None:
    growing: list[tuple[str, int, Callable[[int], processes.Command]]] = [
        ("rows", MILLION, lambda rows: processes.score(inputs.clean(rows))),
        ("forecasters", 2_000, lambda people: processes.score(inputs.tournament(people))),
        ("questions by 900 forecasters, 2% filled", 5_000, lambda rows: processes.score(inputs.sparse_sheet(rows))),
        ("forecasts joined to answers and prices", MILLION, lambda rows: processes.score(*inputs.three_files(rows))),
        ("PREDICTIONS.md questions", 10_000, lambda questions: processes.check(inputs.predictions(questions))),
    ]
    for what, count, command in growing:
        _rows(f"{count:,} {what}, against a tenth", medians(command(count), command(count // 10)))


def _joining() -> None:
    apart, together = medians(*(processes.score(*files) for files in inputs.small_files(500)))
    _row("500 small files, against the same rows in one", apart.seconds, together.seconds, "s")
    wide, narrow = medians(*(processes.score(*inputs.text_columns(count)) for count in (100, 10)))
    _row("A join of files with 100 text columns, against 10", wide.seconds, narrow.seconds, "s")


def _rows(what: str, costs: list[Cost], size: str = "peak memory") -> None:
    own, baseline = costs
    _row(what, own.seconds, baseline.seconds, "s")
    _row(f"… {size}", own.megabytes, baseline.megabytes, "MB")


def _row(what: str, own: float, baseline: float, unit: str) -> None:
    places = 2 if unit == "s" else int(own < 100)
    print(f"| {what} | {own:.{places}f} {unit} | {baseline:.{places}f} {unit} | {own / baseline:.2f}× |", flush=True)
