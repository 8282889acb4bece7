"""Time and peak memory of whole processes."""

import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

RUNS = 5
# A child starts with its parent's peak memory, so a small process stands between it and this one.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
Command = list[str | Path]
Job = TypeVar("Job")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def score(*files: Path) -> Command:
    return [sys.executable, "-m", "brierly", "score", *files, "--format", "json"]


def check(file: Path) -> Command:
    return [sys.executable, "-m", "brierly", "check", file]


def edit(file: Path) -> Command:
    words = ["forecast", "will-item-new-ship", "60%", "--who", "person", "--file"]
    return [sys.executable, "-m", "brierly", *words, file]


def peer(file: Path, script: str = "peer_script.py") -> Command:
    return [sys.executable, Path(__file__).with_name(script), file]


def medians(*commands: Command) -> list[Cost]:
    return in_turns(_once, commands)


def in_turns(measure: Callable[[Job], Cost], jobs: Sequence[Job]) -> list[Cost]:
    """Medians. The jobs take turns, so that a busy moment falls on all alike."""
    rounds = [[measure(job) for job in jobs] for _ in range(RUNS)]
    return [
        Cost(statistics.median(one.seconds for one in runs), statistics.median(one.megabytes for one in runs))
        for runs in zip(*rounds, strict=True)
    ]


def _once(command: Command) -> Cost:
    status, seconds, peak = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *command]).split()
    if status not in (b"0", b"1"):
        raise RuntimeError(f"{command} gave no result")
    return Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)
