"""How often a lead is called settled, and who leads a tournament, on simulated records whose truth is known."""

from dataclasses import replace

import numpy as np

from benchmarks.simulation import (
    EQUAL,
    QUESTIONS,
    RECORDS,
    SEED,
    UNEQUAL,
    Random,
    Scenario,
    noisy,
    resolved,
    share_called,
)
from brierly.analysis.leaderboard import Leaderboard
from brierly.analysis.scores import Scores
from brierly.kinds.yes_no import YES_NO
from brierly.model.column import Column
from brierly.model.options import Ranking
from brierly.model.record import Rows
from brierly.model.shapes import Leader
from brierly.scoring.running import running_lead

LOOKS = 1000
ENTRANTS, OCCASIONAL = 20, 3


def share_ever_settled(scenario: Scenario, in_clusters: bool, records: int = RECORDS) -> float:
    """Looking after every question, or every cluster of one to five that stand or fall together.

    This counts the band leaving 0 on either side. `settled` also takes the verdict's agreement, so it is rarer still.
    """
    random, found = np.random.default_rng([SEED, in_clusters]), 0
    for _ in range(records):
        cluster = np.arange(LOOKS).repeat(random.integers(1, 6, LOOKS) if in_clusters else 1)
        truth, own, rival = scenario(random, len(cluster))
        sample = replace(resolved(own, truth, random.random(LOOKS)[cluster]), labels=cluster)
        reach = sample.kind.reach(sample, rival)
        so_far = running_lead(sample, sample.loss_of(rival), reach, cluster.astype(np.float64), LOOKS)
        assert so_far.margin is not None
        found += bool((np.abs(so_far.lead) > so_far.margin).any())
    return found / records


def _leader(random: Random, questions: int, answered: int) -> Leader:
    """Among equals, of whom a few answer only some of the questions."""
    truth = random.uniform(0.03, 0.97, questions)
    each = [random.permutation(questions)[: answered if one < OCCASIONAL else questions] for one in range(ENTRANTS)]
    question, person = np.concatenate(each), np.arange(ENTRANTS).repeat(list(map(len, each)))
    p, y = noisy(random, truth[question], 0.7), (random.random(questions) < truth).astype(np.float64)[question]
    people = Column.from_texts(map(str, range(ENTRANTS)), person)
    rows = Rows(probability=p, outcome=y, status=0 * person, line=person, forecaster=people, question=question)
    leader = Leaderboard(rows, Scores.of(YES_NO, rows, 10, False), Ranking()).leader
    assert leader is not None
    return leader


def share_of_leaders_called_better(questions: int, records: int) -> float:
    random = np.random.default_rng([SEED, questions])
    return sum(_leader(random, questions, questions)["verdict"] == "better" for _ in range(records)) / records


def share_led_by_an_occasional_entrant(questions: int, records: int) -> float:
    random = np.random.default_rng([SEED, questions])
    return sum(int(_leader(random, questions, questions // 4)["name"]) < OCCASIONAL for _ in range(records)) / records


def print_tables() -> None:
    print(f"\n| A false `settled` at any of {LOOKS:,} looks | Single questions | Clusters |\n|---|--:|--:|")
    for name, scenario in EQUAL.items():
        shares = (share_ever_settled(scenario, in_clusters, RECORDS // 4) for in_clusters in (False, True))
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)
    header = f"{' | '.join(f'{count} questions' for count in QUESTIONS)} |\n|---|--:|--:|--:|"
    print(f"\n| `settled` with a real edge | {header}")
    for name, scenario in UNEQUAL.items():
        print(f"| {name} | {' | '.join(f'{share_called(scenario, count, settled=True):.1%}' for count in QUESTIONS)} |")
    print(f"\n| Among {ENTRANTS} equals | {header}")
    for name, measure in (
        ("The leader is called `better`", share_of_leaders_called_better),
        (f"One of {OCCASIONAL} who answered a quarter leads", share_led_by_an_occasional_entrant),
    ):
        print(f"| {name} | {' | '.join(f'{measure(count, RECORDS // 4):.1%}' for count in QUESTIONS)} |", flush=True)
