"""How often the verdicts on ranges are wrong, on simulated records whose truth is known."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, stats

from benchmarks.simulation import QUESTIONS, RECORDS, SEED
from brierly.kinds.ranges.coverage import RangeDiagnostics
from brierly.kinds.ranges.kind import Ranges
from brierly.model.arrays import Floats

ONE_RANGE = (0.05, 0.95)
THREE = (0.1, 0.5, 0.9)
SEVEN = (0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975)
NORMAL, HEAVY = stats.norm(), stats.t(3)


@dataclass(frozen=True)
class Duel:
    """Outcomes follow `truth`. The bold forecaster's quantiles are the true ones times `boldness`.

    The timid one's are as much too wide as gives the same expected loss. With a `boldness` of 1, both have the true
    width, and each has an error of its own in the middle.
    """

    truth: Any
    levels: tuple[float, ...]
    boldness: float = 1

    def expected_loss(self, stretch: float) -> float:
        levels = np.array(self.levels)
        quantiles = stretch * self.truth.ppf(levels)
        # For a truth with the mean 0, a quantile q costs E(q − y)⁺ − τq.
        shortfalls = [self.truth.expect(lambda y, q=q: q - y, ub=q) for q in quantiles]
        return float(np.mean(shortfalls - levels * quantiles))

    def timidity(self) -> float:
        bold = self.expected_loss(self.boldness)
        return 1 if self.boldness == 1 else float(optimize.brentq(lambda wide: self.expected_loss(wide) - bold, 1, 20))


EQUAL = {
    "Equally noisy, one 90% range": Duel(NORMAL, ONE_RANGE),
    "Equally noisy, seven quantiles, heavy tails": Duel(HEAVY, SEVEN),
    "Bold against timid, one 90% range": Duel(NORMAL, ONE_RANGE, 0.5),
    "Bold against timid, three quantiles": Duel(NORMAL, THREE, 0.4),
    "Bold against timid, seven quantiles": Duel(NORMAL, SEVEN, 0.5),
    "Bold against timid, one 90% range, heavy tails": Duel(HEAVY, ONE_RANGE, 0.5),
    "Bold against timid, three quantiles, heavy tails": Duel(HEAVY, THREE, 0.4),
    "Bold against timid, seven quantiles, heavy tails": Duel(HEAVY, SEVEN, 0.5),
}
# The levels that are stated, and the width of the ranges as a share of the right one.
WIDTHS = {
    "Calibrated 90% ranges": (ONE_RANGE, 1.0),
    "Calibrated 50% ranges": ((0.25, 0.75), 1.0),
    "Calibrated, seven quantiles": (SEVEN, 1.0),
    "90% ranges of half the right width": (ONE_RANGE, 0.5),
}


def shares_called_better(duel: Duel, questions: int, records: int = RECORDS) -> tuple[float, float]:
    """Return the share of records in which the bold one is called better, and that in which the timid one is."""
    random, kind = np.random.default_rng([SEED, questions]), Ranges(duel.levels)
    true_quantiles, timidity, verdicts = duel.truth.ppf(kind.levels), duel.timidity(), []
    for outcomes in duel.truth.rvs((records, questions), random_state=random):
        errors: Floats = random.normal(0, 0.5 if duel.boldness == 1 else 0, (2, questions, 1))
        bold, timid = errors[0] + duel.boldness * true_quantiles, errors[1] + timidity * true_quantiles
        verdicts.append(kind.sample(bold, outcomes).compare(timid, "")["verdict"])
    return verdicts.count("better") / records, verdicts.count("worse") / records


def shares_called_off(
    levels: tuple[float, ...], width: float, questions: int, records: int = RECORDS
) -> tuple[float, float]:
    """Return the shares of records whose headline calls the ranges too narrow, and too wide."""
    random, kind, verdicts = np.random.default_rng([SEED, questions]), Ranges(levels), []
    quantiles = np.tile(width * NORMAL.ppf(levels), (questions, 1))
    for outcomes in random.normal(size=(records, questions)):
        main = RangeDiagnostics(kind.sample(quantiles, outcomes), kind.central).main
        verdicts.append(main and main["verdict"])
    return verdicts.count("narrow") / records, verdicts.count("wide") / records


def print_tables() -> None:
    def print_table(title: str, rows: dict[str, list[tuple[float, float]]]) -> None:
        print(f"\n| {title} | {' | '.join(f'{count} questions' for count in QUESTIONS)} |\n|---|--:|--:|--:|")
        for name, pairs in rows.items():
            print(f"| {name} | {' | '.join(f'{one:.1%} / {other:.1%}' for one, other in pairs)} |", flush=True)

    widths = {name: [shares_called_off(*each, count) for count in QUESTIONS] for name, each in WIDTHS.items()}
    print_table("Called too narrow / too wide", widths)
    duels = {name: [shares_called_better(duel, count) for count in QUESTIONS] for name, duel in EQUAL.items()}
    print_table("`better` between equals: the first / the second", duels)
