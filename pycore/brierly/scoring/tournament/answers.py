"""Each forecaster's answer to each question: standings, difficulty and head to head."""

from dataclasses import dataclass, replace

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, tally, total, totals
from brierly.model.shapes import Comparison
from brierly.scoring import luck
from brierly.scoring.sample import Sample, ratio


@dataclass(frozen=True, eq=False)
class Answers:
    """One entry for each forecaster on each question they answered, their repeats averaged."""

    person: Ints
    question: Ints
    sample: Sample
    errors: Floats
    weight: Floats

    @classmethod
    def of(cls, sample: Sample, person: Ints, question: Ints) -> "Answers":
        pair, firsts = renumber(person, question)
        weight = sample.weight_by(pair)
        p, errors = (sample.means_by(pair, values) for values in (sample.p, sample.errors))
        importance = weight / tally(pair) if sample.weights_matter else None
        each = replace(sample.take(firsts), p=p.clip(0, 1), weight=importance)
        return cls(person[firsts], renumber(question[firsts])[0], each, errors, weight)

    @property
    def all_shared(self) -> bool:
        return bool((tally(self.question) == self.person.max() + 1).all())

    @property
    def are_all_apart(self) -> bool:
        return bool(tally(self.question).max() < 2)

    @property
    def shared_count(self) -> int:
        return int((tally(self.question) == self.person.max() + 1).sum())

    def paired(self, one: int, others: Bools) -> tuple[Ints, Ints]:
        """The answers of the others on the questions that this one answered, after this one's answer to each."""
        own = np.full(int(self.question.max()) + 1, -1)
        own[self.question[self.person == one]] = np.flatnonzero(self.person == one)
        theirs = np.flatnonzero(others & (own[self.question] >= 0))
        return own[self.question[theirs]], theirs

    def head_to_head(self, one: int, other: int, name: str) -> Comparison:
        own, theirs = self.paired(one, self.person == other)
        m = self.sample.as_on(own, theirs)
        return luck.compare_errors(self.sample.take(own), self.errors[own], m, self.errors[theirs], name)

    def relative_scores(self) -> Floats:
        """Σ (own score − the mean score of those who answered) over the questions answered, ÷ all questions."""
        people = tally(self.question)
        importance = self.sample.weight_by(self.question) / people
        gaps = self.errors - (totals(self.question, self.errors) / people)[self.question]
        return totals(self.person, gaps * importance[self.question]) / total(importance) + 0.0

    def adjusted_scores(self) -> Floats:
        """Fit squared error = forecaster effect + question effect; give each forecaster's fit on the mean question.

        Least squares by conjugate gradients, with the question effects eliminated. Forecasters who share no
        chain of questions with the largest group cannot be compared with it, and get NaN.
        """
        linked = self._largest_linked_group()
        if not linked.any():
            return np.full(int(self.person.max()) + 1, np.nan)
        person, question = self.person[linked], self.question[linked]
        weight, errors = self.weight[linked], self.errors[linked]
        people = int(self.person.max()) + 1
        person_weight, question_weight = totals(person, weight, people), totals(question, weight)

        def question_means(values: Floats) -> Floats:
            return ratio(totals(question, weight * values), question_weight)

        def beyond_questions(values: Floats) -> Floats:
            return totals(person, weight * (values - question_means(values)[question]), people)

        effects, residual = np.zeros(people), beyond_questions(errors)
        direction = ratio(residual, person_weight)
        size = total(residual * direction)
        for _ in range(min(2 * people + 10, 2000)):
            change = beyond_questions(direction[person])
            if size <= 1e-27 * total(person_weight) or (curvature := total(direction * change)) <= 0:
                break
            effects, residual = effects + size / curvature * direction, residual - size / curvature * change
            scaled = ratio(residual, person_weight)
            size, last_size = total(residual * scaled), size
            direction = scaled + size / last_size * direction
        difficulty = total(question_means(errors - effects[person]) * question_weight) / total(question_weight)
        return np.where(person_weight > 0, effects + difficulty, np.nan)

    def _largest_linked_group(self) -> Bools:
        group = np.arange(int(self.person.max()) + 1)
        while True:
            of_question = np.full(int(self.question.max()) + 1, len(group))
            np.minimum.at(of_question, self.question, group[self.person])
            merged = group.copy()
            np.minimum.at(merged, self.person, of_question[self.question])
            merged = merged[merged]
            if np.array_equal(merged, group):
                people = tally(group)
                # With no one group the largest, there is no common scale to put anyone on.
                unrivalled = people.max() > 1 and (people == people.max()).sum() == 1
                return np.asarray((group[self.person] == people.argmax()) & unrivalled)
            group = merged


def ranks(scores: Floats) -> list[int | None]:
    """1 for the lowest; equal scores share a rank; NaN has none."""
    scores = scores.round(12)
    places = np.searchsorted(np.sort(scores), scores) + 1
    return [None if np.isnan(score) else int(place) for score, place in zip(scores, places, strict=True)]
