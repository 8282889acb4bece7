"""One forecaster against each of the others at once: the verdicts of `luck`, for thousands in a few passes."""

from dataclasses import dataclass, replace

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, tally, totals
from brierly.scoring.luck import FEWEST_CLUSTERS, anytime_margin
from brierly.scoring.sample import ratio
from brierly.scoring.student import t_beyond
from brierly.scoring.tournament.answers import Answers


@dataclass(frozen=True, eq=False)
class Challenges:
    """For each person: the clusters shared, the lead over them, its standard error, and its margin at any look."""

    clusters: Floats
    lead: Floats
    error: Floats
    anytime: Floats

    def beaten(self, comparisons: int = 1) -> Bools:
        """At 95% confidence for that many comparisons together (Bonferroni)."""
        beaten = np.zeros(len(self.lead), np.bool_)
        for person in np.flatnonzero((self.clusters >= FEWEST_CLUSTERS) & (self.lead > self.error)).tolist():
            point = t_beyond(float(self.clusters[person]) - 1, 0.025 / comparisons)
            beaten[person] = self.lead[person] > point * self.error[person]
        return beaten


def challenges(answers: Answers, one: int) -> Challenges:
    own, theirs = answers.paired(one, answers.person != one)
    person, people = answers.person[theirs], int(answers.person.max()) + 1
    pairs, m = answers.sample.take(own), answers.sample.as_on(own, theirs)
    labels, parts = (None if each is None else renumber(person, each)[0] for each in (pairs.labels, pairs.parts))
    pairs = replace(pairs, labels=labels, parts=parts)

    def owners(groups: Ints | None) -> Ints:
        return person if groups is None else person[renumber(groups)[1]]

    def summed(of_clusters: Floats) -> Floats:
        return totals(owner, of_clusters, people)

    owner = owners(pairs.cluster)
    weight, count = summed(pairs.cluster_weight), tally(owner, people).astype(np.float64)
    clusters = count
    if pairs.weights_matter:
        mean_weight = pairs.cluster_weight / (1 if pairs.cluster is None else tally(pairs.cluster))
        clusters = ratio(summed(mean_weight) ** 2, summed(mean_weight**2)).round(9)
    leads = answers.errors[theirs] - answers.errors[own]
    lead = ratio(summed(pairs.by_cluster(leads)), weight)
    observed = ratio(clusters, clusters - 1) * summed(pairs.by_cluster(leads - lead[person]) ** 2)
    spreads = pairs.spreads_of_stakes(pairs.p - m, (pairs.p + m) / 2)
    by_chance = 4 * np.max([totals(owners(groups), each, people) for groups, each in spreads], axis=0)
    reaches = summed(pairs.by_cluster(pairs.reach(m)) ** 2) * ratio(count, weight) ** 2
    error = ratio(np.sqrt(np.maximum(observed, by_chance)), weight)
    return Challenges(clusters, lead, error, anytime_margin(reaches, count.clip(1)))
