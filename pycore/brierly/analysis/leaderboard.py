"""Forecasters side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base.errors import BrierlyError, known_name
from brierly.model.arrays import rows_by_group, tally, totals
from brierly.model.options import Ranking
from brierly.model.record import Rows
from brierly.model.shapes import Comparison, Crowd, Standing
from brierly.scoring.scores import Scores
from brierly.scoring.tournament import Answers, ranks


@dataclass(frozen=True, eq=False)
class Entry:
    standing: Standing
    scores: Scores


class Leaderboard:
    def __init__(self, scored: Rows, scores: Scores, ranking: Ranking, has_picks: bool) -> None:
        self._scored, self._scores, self.ranking, self._has_picks = scored, scores, ranking, has_picks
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

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first, then those with too few questions to be ranked."""
        if (people := self._scored.forecaster) is None:
            return []
        sample = self._scores.sample
        each = [self._scores.take(rows) for rows in rows_by_group(people.codes, people.size)]
        if self.ranking.by == "log":
            losses = np.array(
                [math.inf if scores.sample.log_score is None else -scores.sample.log_score for scores in each]
            )
        else:
            losses = totals(people.codes, sample.weighted(sample.errors)) / sample.weight_by(people.codes).clip(1e-300)
        answered = tally(self.answers.person) if self.answers else np.array([one.sample.clusters for one in each])
        ranked = answered >= self.ranking.fewest_questions
        adjusted = (
            self.answers.adjusted_scores() if self.answers and self.questions_differ else np.full(len(each), np.nan)
        )
        rank, adjusted_rank = (ranks(np.where(ranked, values, np.nan)) for values in (losses, adjusted))
        order = sorted(range(len(each)), key=lambda i: (not ranked[i], losses[i].round(12), self.names[i]))
        return [
            Entry(
                {
                    "name": self.names[i],
                    "rank": rank[i],
                    "adjusted_brier": None if np.isnan(adjusted[i]) else float(adjusted[i]),
                    "adjusted_rank": adjusted_rank[i],
                },
                each[i],
            )
            for i in order
        ]

    @property
    def has_adjusted_scores(self) -> bool:
        return any(entry.standing["adjusted_brier"] is not None for entry in self.entries)

    @cached_property
    def crowd(self) -> Crowd | None:
        """Confidences in different picks are not about one event, so they are not pooled."""
        return self.answers.crowd() if self.answers and not self._has_picks else None

    def head_to_head(self, pair: Sequence[str]) -> Comparison | None:
        if not pair:
            return None
        names = [known_name(name, self.names, "versus", "forecaster") for name in pair]
        if len(names) != 2 or names[0] == names[1]:
            raise BrierlyError("bad-argument", "A head to head takes two different forecasters.", "Name exactly two.")
        if self.answers is None:
            cause = "A head to head needs to know which forecasts are on the same question."
            raise BrierlyError("no-question", cause, "Name the column of questions.")
        return self.answers.head_to_head(self.names.index(names[0]), self.names.index(names[1]), names[1])
