"""Forecasters side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.model.arrays import Floats, Ints, rows_by_group, tally, totals
from brierly.model.options import Ranking
from brierly.model.record import Rows
from brierly.model.shapes import Comparison, Leader, Standing
from brierly.scoring.luck import FEWEST_CLUSTERS
from brierly.scoring.scores import Scores
from brierly.scoring.tournament.answers import Answers, ranks
from brierly.scoring.tournament.challenges import challenges

Order = Literal["standing", "rank", "adjusted_rank"]


@dataclass(frozen=True, eq=False)
class Entry:
    standing: Standing
    everyone: Scores
    rows: Ints

    @cached_property
    def scores(self) -> Scores:
        return self.everyone.take(self.rows, self.standing["name"])


class Leaderboard:
    def __init__(self, scored: Rows, scores: Scores, ranking: Ranking) -> None:
        self._scored, self._scores, self.ranking = scored, scores, ranking
        self.names = scored.forecaster.texts if scored.forecaster else []

    @cached_property
    def answers(self) -> Answers | None:
        """None unless there are several forecasters on known questions."""
        people, question = self._scored.forecaster, self._scored.question
        if people is None or question is None or people.size < 2:
            return None
        return Answers.of(self._scores.sample, people.codes, question)

    @property
    def questions_differ(self) -> bool:
        return self.answers is not None and not self.answers.all_shared

    @property
    def usual_order(self) -> Order:
        return "rank" if self.ranking.by == "log" else "standing"

    @cached_property
    def entries(self) -> list[Entry]:
        """By rank, then those with too few questions to be ranked."""
        if (people := self._scored.forecaster) is None:
            return []
        sample, rows = self._scores.sample, rows_by_group(people.codes, people.size)
        briers = totals(people.codes, sample.weighted(sample.errors)) / sample.weight_by(people.codes).clip(1e-300)
        losses, unknown = briers, np.full(people.size, np.nan)
        if self.ranking.by == "log":
            logs = (sample.take(own).log_score for own in rows)
            losses = np.array([math.inf if one is None else -one for one in logs])
        answered = tally(self.answers.person) if self.answers else np.array([sample.take(own).clusters for own in rows])
        ranked = answered >= self.ranking.fewest_questions
        adjusted = self.answers.adjusted_scores() if self.answers and self.questions_differ else unknown
        relative = self.answers.relative_scores() if self.answers else unknown if people.size > 1 else np.zeros(1)
        rank, adjusted_rank, standing = (
            ranks(np.where(ranked, values, np.nan))
            for values in (losses, adjusted, relative if self.answers else briers)
        )
        order = sorted(range(people.size), key=lambda i: (not ranked[i], losses[i].round(12), self.names[i]))
        return [
            Entry(
                {
                    "name": self.names[i],
                    "rank": rank[i],
                    "adjusted_brier": _known(adjusted, i),
                    "adjusted_rank": adjusted_rank[i],
                    "relative_brier": _known(relative, i),
                    "standing": standing[i],
                },
                self._scores,
                rows[i],
            )
            for i in order
        ]

    @cached_property
    def is_uneven(self) -> bool:
        """Whether the standings can differ from the order of the plain scores."""
        is_other = any(entry.standing["standing"] != entry.standing["rank"] for entry in self.entries)
        return self.questions_differ or (is_other and self.ranking.by == "brier")

    def order_for(self, asked: Order | None) -> Order:
        return asked if asked and (asked != "adjusted_rank" or self.has_adjusted_scores) else self.usual_order

    def in_order(self, order: Order | None = None) -> list[Entry]:
        key = self.order_for(order)
        return sorted(self.entries, key=lambda entry: entry.standing[key] or math.inf)

    def standing_of(self, name: str) -> Standing:
        return next(entry.standing for entry in self.entries if entry.standing["name"] == name)

    @cached_property
    def has_adjusted_scores(self) -> bool:
        return any(entry.standing["adjusted_brier"] is not None for entry in self.entries)

    @cached_property
    def leader(self) -> Leader | None:
        ranked = [entry.standing for entry in self.in_order("standing") if entry.standing["standing"]]
        if len(self.names) < 2 or not ranked:
            return None
        name, second = ranked[0]["name"], ranked[1]["name"] if len(ranked) > 1 else None
        leader: Leader = {
            "name": name,
            "relative_brier": ranked[0]["relative_brier"],
            "runner_up": second,
            "verdict": "unclear",
            "settled": "unclear",
            "contenders": len(ranked) - 1,
            "head_to_head": None,
        }
        if self.answers is None or second is None:
            return leader
        numbers = {one: number for number, one in enumerate(self.names)}
        found, others = challenges(self.answers, numbers[name]), np.array([numbers[one["name"]] for one in ranked[1:]])
        to_beat = np.append(others[0], others[found.clusters[others] >= FEWEST_CLUSTERS])
        leader["head_to_head"] = self.head_to_head([name, second])
        leader["contenders"] = int((~found.beaten(len(others))[others]).sum())
        if found.beaten()[to_beat].all():
            leader["verdict"] = "better"
            leader["settled"] = "better" if (found.lead > found.anytime)[to_beat].all() else "unclear"
        return leader

    def head_to_head(self, pair: Sequence[str]) -> Comparison:
        """Someone whom a filter has left with no forecast shares no question."""
        if self._scored.question is None:
            cause = "A head to head needs to know which forecasts are on the same question."
            raise BrierlyError("no-question", cause, "Name the column of questions.")
        assert self._scored.forecaster is not None
        answers = self.answers or Answers.of(self._scores.sample, self._scored.forecaster.codes, self._scored.question)
        one, other = (self.names.index(name) if name in self.names else -1 for name in pair)
        return {**answers.head_to_head(one, other, pair[1]), "own_name": pair[0]}


def _known(values: Floats, index: int) -> float | None:
    return None if np.isnan(values[index]) else float(values[index])
