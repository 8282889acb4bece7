"""How often the verdict and the intervals are right, on simulated records whose truth is known."""

from collections.abc import Callable, Iterator

import numpy as np

from brierly.model.arrays import Floats
from brierly.scoring.luck import brier_interval, compare
from brierly.scoring.yes_no import YesNo

SEED = 2026
RECORDS = 10_000
QUESTIONS = (20, 50, 500)
Random = np.random.Generator
# The true chance of each question, the forecaster's forecasts, and the rival's.
Scenario = Callable[[Random, int], tuple[Floats, Floats, Floats]]


def _noisy(random: Random, truth: Floats, noise: float, boldness: float = 1) -> Floats:
    return np.asarray(1 / (1 + np.exp(-boldness * np.log(truth / (1 - truth)) - random.normal(0, noise, len(truth)))))


def _noise(own: float, rival: float, boldness: float = 1) -> Scenario:
    def draw(random: Random, count: int) -> tuple[Floats, Floats, Floats]:
        truth = random.uniform(0.03, 0.97, count)
        return truth, _noisy(random, truth, own, boldness), _noisy(random, truth, rival)

    return draw


def _either_side(low: float, high: float, reach: float) -> Scenario:
    """Equally far above and below the truth, which gives the same expected score on every question."""

    def draw(random: Random, count: int) -> tuple[Floats, Floats, Floats]:
        truth = random.uniform(low, high, count)
        return truth, truth + reach * (1 - truth), truth - reach * (1 - truth)

    return draw


EQUAL: dict[str, Scenario] = {
    "Equally noisy forecasters": _noise(0.7, 0.7),
    "Bold against timid, truth 90% to 99%": _either_side(0.9, 0.99, 0.9),
    "Bold against timid, truth 80%": _either_side(0.8, 0.8, 0.9),
    "High against low, truth 50% to 70%": _either_side(0.5, 0.7, 0.4),
}
UNEQUAL: dict[str, Scenario] = {
    "Small edge": _noise(0.3, 0.6),
    "Clear edge": _noise(0.3, 1.1),
    "Large edge": _noise(0.3, 2.2),
}
COVERAGE: dict[str, Scenario] = {
    "Calibrated": _noise(0, 0),
    "Overconfident": _noise(0.5, 0, boldness=2),
    "Underconfident": _noise(0.2, 0, boldness=0.5),
    "Bold, truth 90% to 99%": _either_side(0.9, 0.99, 0.9),
}


def _records(scenario: Scenario, questions: int, records: int) -> Iterator[tuple[YesNo, Floats]]:
    random = np.random.default_rng([SEED, questions])
    for _ in range(records):
        truth, own, rival = scenario(random, questions)
        yield YesNo(own, (random.random(questions) < truth).astype(np.float64)), rival


def expected_scores(scenario: Scenario) -> tuple[float, float]:
    truth, *forecasts = scenario(np.random.default_rng(SEED), 2_000_000)
    own, rival = (float(((p - truth) ** 2 + truth * (1 - truth)).mean()) for p in forecasts)
    return own, rival


def share_called_better(scenario: Scenario, questions: int, records: int = RECORDS) -> float:
    verdicts = [compare(sample, rival, "")["verdict"] for sample, rival in _records(scenario, questions, records)]
    return verdicts.count("better") / records


def coverage(scenario: Scenario, questions: int, records: int = RECORDS) -> float:
    truth, _ = expected_scores(scenario)
    intervals = (brier_interval(sample) for sample, _ in _records(scenario, questions, records))
    return sum(low <= truth <= high for low, high in filter(None, intervals)) / records


def print_tables() -> None:
    tables = (
        ("`better` between equals", EQUAL, share_called_better),
        ("`better` with a real edge", UNEQUAL, share_called_better),
        ("Brier interval covers the truth", COVERAGE, coverage),
    )
    for title, scenarios, measure in tables:
        print(f"\n| {title} | {' | '.join(f'{count} questions' for count in QUESTIONS)} |\n|---|--:|--:|--:|")
        for name, scenario in scenarios.items():
            own, rival = expected_scores(scenario)
            edge = f" ({own:.3f} against {rival:.3f})" * (scenarios is UNEQUAL)
            print(
                f"| {name}{edge} | {' | '.join(f'{measure(scenario, count):.1%}' for count in QUESTIONS)} |", flush=True
            )
