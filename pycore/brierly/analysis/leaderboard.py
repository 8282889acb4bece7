"""The leaderboard sets forecasters side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from brierly.analysis.scores import Scores
from brierly.base.errors import BrierlyError
from brierly.kinds.kind import ForecastSample
from brierly.model.arrays import Floats, Ints, rows_by_group, tally
from brierly.model.options import Ranking
from brierly.model.record import Rows
from brierly.model.shapes import Comparison, Leader, Standing
from brierly.scoring.luck import FEWEST_CLUSTERS
from brierly.scoring.tournament.challenges import challenges
from brierly.scoring.tournament.entries import Entries, ranks

Order = Literal["standing", "rank", "adjusted_rank"]


@dataclass(frozen=True, eq=False)
class Entrant:
    """An entrant is one forecaster on the leaderboard. `rows` are theirs among the scores of `everyone`."""

    standing: Standing
    everyone: Scores
    rows: Ints

    @cached_property
    def scores(self) -> Scores:
        return self.everyone.take(self.rows, self.standing["name"])


class Leaderboard:
    def __init__(self, scored: Rows, scores: Scores, ranking: Ranking) -> None:
        self._scored, self._scores, self.ranking = scored, scores, ranking
        self.words, self.decimals = scores.kind.words, scores.sample.decimals
        self.names = scored.forecaster.texts if scored.forecaster else []

    @cached_property
    def entries(self) -> Entries[ForecastSample] | None:
        """There are entries only if there are several forecasters on known questions."""
        people, question = self._scored.forecaster, self._scored.question
        if people is None or question is None or people.size < 2:
            return None
        return Entries.of(self._scores.sample, people.codes, question, ForecastSample.rival_among)

    @property
    def questions_differ(self) -> bool:
        return self.entries is not None and not self.entries.all_shared

    @property
    def usual_order(self) -> Order:
        return "rank" if self.ranking.by == "log" else "standing"

    @cached_property
    def entrants(self) -> list[Entrant]:
        """Entrants are listed by rank, and then come those with too few questions to be ranked."""
        if (people := self._scored.forecaster) is None:
            return []
        sample, rows = self._scores.sample, rows_by_group(people.codes, people.size)
        mean_losses = sample.means_by(people.codes, sample.losses)
        plain = np.array([self._log_loss(own) for own in rows]) if self.ranking.by == "log" else mean_losses
        adjusted = relative = np.full(people.size, np.nan)
        if self.entries:
            questions, relative = tally(self.entries.person), self.entries.relative_scores()
            if self.questions_differ:
                adjusted = self.entries.adjusted_scores()
        else:
            questions = np.array([sample.take(own).clusters for own in rows])
            if people.size == 1:
                relative = np.zeros(1)
        is_ranked = questions >= self.ranking.fewest_questions
        rank, adjusted_rank, standing = (
            ranks(np.where(is_ranked, values, np.nan), self.decimals)
            for values in (plain, adjusted, relative if self.entries else mean_losses)
        )
        order = sorted(
            range(people.size), key=lambda i: (rank[i] is None, plain[i].round(self.decimals), self.names[i])
        )
        return [
            Entrant(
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

    def _log_loss(self, rows: Ints) -> float:
        """Return minus the log score of these rows, which is infinite where they have none."""
        found = self._scores.take(rows).probabilities
        return math.inf if found is None or found.log_score is None else -found.log_score

    @cached_property
    def is_uneven(self) -> bool:
        """This is true if the standings can differ from the order of the plain scores."""
        is_other = any(entrant.standing["standing"] != entrant.standing["rank"] for entrant in self.entrants)
        return self.questions_differ or (is_other and self.ranking.by == "brier")

    def order_for(self, asked: Order | None) -> Order:
        return asked if asked and (asked != "adjusted_rank" or self.has_adjusted_scores) else self.usual_order

    def in_order(self, order: Order | None = None) -> list[Entrant]:
        key = self.order_for(order)
        return sorted(self.entrants, key=lambda entrant: entrant.standing[key] or math.inf)

    def questions_answered(self, name: str) -> int:
        assert self.entries is not None
        return int(np.count_nonzero(self.entries.person == self.names.index(name)))

    def standing_of(self, name: str) -> Standing:
        return next(entrant.standing for entrant in self.entrants if entrant.standing["name"] == name)

    @cached_property
    def has_adjusted_scores(self) -> bool:
        return any(entrant.standing["adjusted_brier"] is not None for entrant in self.entrants)

    @cached_property
    def leader(self) -> Leader | None:
        ranked = [entrant.standing for entrant in self.in_order("standing") if entrant.standing["standing"]]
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
            "beaten_by": [],
            "head_to_head": None,
        }
        if self.entries is None or second is None:
            return leader
        numbers = {one: number for number, one in enumerate(self.names)}
        found, others = challenges(self.entries, numbers[name]), np.array([numbers[one["name"]] for one in ranked[1:]])
        to_beat = np.append(others[0], others[found.clusters[others] >= FEWEST_CLUSTERS])
        leader["head_to_head"] = self.head_to_head([name, second])
        leader["contenders"] = int((~found.beaten(len(others))[others]).sum())
        victors = found.victors()
        in_order = (entrant.standing["name"] for entrant in self.in_order("standing"))
        leader["beaten_by"] = [one for one in in_order if victors[numbers[one]]]
        if found.beaten()[to_beat].all() and not victors.any():
            leader["verdict"] = "better"
            leader["settled"] = "better" if (found.lead > found.anytime)[to_beat].all() else "unclear"
        return leader

    def head_to_head(self, pair: Sequence[str]) -> Comparison:
        """Compare the first of two names with the second. One whom a filter left no forecast shares no question."""
        if self._scored.question is None:
            cause = "A head to head needs to know which forecasts are on the same question."
            raise BrierlyError("no-question", cause, "Name the column of questions.")
        assert self._scored.forecaster is not None
        entries = self.entries or Entries.of(
            self._scores.sample, self._scored.forecaster.codes, self._scored.question, ForecastSample.rival_among
        )
        one, other = (self.names.index(name) if name in self.names else -1 for name in pair)
        return {**entries.head_to_head(one, other, pair[1]), "own_name": pair[0]}


def _known(values: Floats, index: int) -> float | None:
    return None if np.isnan(values[index]) else float(values[index])
