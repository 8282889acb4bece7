"""One forecaster meets each of the others at once: these are the verdicts of `luck`, for thousands in a few passes."""

from dataclasses import dataclass, replace

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, tally, totals
from brierly.scoring.luck import FEWEST_CLUSTERS, anytime_margin
from brierly.scoring.sample import ratio
from brierly.scoring.student import t_beyond
from brierly.scoring.tournament.entries import AnySample, Entries


@dataclass(frozen=True, eq=False)
class Challenges:
    """Each array has a value for each person: the clusters shared, the lead over them and its standard error.

    `anytime` is the margin that holds at every look, which is infinite where the loss has no bound.
    """

    clusters: Floats
    lead: Floats
    error: Floats
    anytime: Floats

    def beaten(self, comparisons: int = 1) -> Bools:
        """Return who is beaten, at 95% confidence for that many comparisons together (Bonferroni)."""
        return self._is_beyond_chance(self.lead, 0.025 / comparisons)

    def victors(self) -> Bools:
        """Return who beats the one, at 95% confidence on that side alone.

        That is less than a verdict takes, since it only ever casts doubt on a lead.
        """
        return self._is_beyond_chance(-self.lead, 0.05)

    def _is_beyond_chance(self, lead: Floats, tail: float) -> Bools:
        is_beyond = np.zeros(len(lead), np.bool_)
        for person in np.flatnonzero((self.clusters >= FEWEST_CLUSTERS) & (lead > self.error)).tolist():
            is_beyond[person] = lead[person] > t_beyond(float(self.clusters[person]) - 1, tail) * self.error[person]
        return is_beyond


def challenges(entries: Entries[AnySample], one: int) -> Challenges:
    """Compare one person with each of the others, on the questions that the two share."""
    own, theirs = entries.paired(one, entries.person != one)
    opponent, people = entries.person[theirs], int(entries.person.max()) + 1

    def parted_by_opponent(labels: Ints | None) -> Ints | None:
        return None if labels is None else renumber(opponent, labels)[0]

    def opponent_of(groups: Ints | None) -> Ints:
        return opponent if groups is None else opponent[renumber(groups)[1]]

    pairs = entries.sample.take(own)
    pairs = replace(
        pairs, labels=parted_by_opponent(pairs.labels), question_labels=parted_by_opponent(pairs.question_labels)
    )
    rival = entries.rival_of(pairs, entries.sample.take(theirs))
    opponent_of_cluster = opponent_of(pairs.cluster)

    def summed(of_clusters: Floats) -> Floats:
        return totals(opponent_of_cluster, of_clusters, people)

    weight, count = summed(pairs.cluster_weight), tally(opponent_of_cluster, people).astype(np.float64)
    clusters = count
    if pairs.weights_matter:
        mean_weight = pairs.cluster_weight / (1 if pairs.cluster is None else tally(pairs.cluster))
        clusters = ratio(summed(mean_weight) ** 2, summed(mean_weight**2)).round(9)

    leads = rival.losses - pairs.losses
    lead = ratio(summed(pairs.by_cluster(leads)), weight)
    observed = ratio(clusters, clusters - 1) * summed(pairs.by_cluster(leads - lead[opponent]) ** 2)
    by_chance = np.max([totals(opponent_of(way.groups), way.variances, people) for way in rival.chance], axis=0)
    error = ratio(np.sqrt(np.maximum(observed, by_chance)), weight)
    if rival.reach is None:
        return Challenges(clusters, lead, error, np.full(people, np.inf))
    reaches = summed(pairs.by_cluster(rival.reach) ** 2) * ratio(count, weight) ** 2
    return Challenges(clusters, lead, error, anytime_margin(reaches, count.clip(1), pairs.magnitude))
