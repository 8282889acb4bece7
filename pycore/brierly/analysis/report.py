"""The forecasts on one kind of question, under one set of options. Each part is worked out when first asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

import numpy as np

from brierly.analysis import listings, sentences, slices, verdicts
from brierly.analysis.figures import choice_figures, yes_no_figures
from brierly.analysis.leaderboard import Entry, Leaderboard
from brierly.analysis.samples import scores_of
from brierly.analysis.selection.select import Selection, select
from brierly.analysis.timeline import Timeline
from brierly.analysis.verdicts import Headline, Subject
from brierly.base.errors import BrierlyError, known_name
from brierly.base.phrases import counted
from brierly.base.remarks import Answer, Notice
from brierly.model.arrays import largest_first
from brierly.model.options import Ranking, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import (
    ChoiceForecaster,
    ChoiceJson,
    Comparison,
    Crowd,
    FoldedLevel,
    ForecasterFigures,
    ListedForecast,
    Margin,
    Reliability,
    Sections,
    Slice,
    Standing,
    YesNoJson,
)
from brierly.scoring.calibration import folded_table, group_of
from brierly.scoring.luck import FEWEST_CLUSTERS
from brierly.scoring.reliability import consistency_band, reliability_curve, spread_of_forecasts

ENOUGH_FOR_DEPTH = 20


class Analysis:
    def __init__(self, record: Record, selection: Selection, options: SelectOptions, ranking: Ranking) -> None:
        self.record, self.selection, self.options = record, selection, options
        self.scores, self.scored = scores_of(selection.scored, options.bins, record.forecasts.weight is not None)
        self.leaderboard = Leaderboard(self.scored, self.scores, ranking)
        self.timeline = Timeline(self.scored, self.scores)

    @property
    def is_choice(self) -> bool:
        return self.scored.slots is not None

    @cached_property
    def field(self) -> Leaderboard:
        """Everyone, also where one forecaster is scored alone."""
        if not self.options.only or len(self.record.forecasters) < 2:
            return self.leaderboard
        options = replace(self.options, only=None)
        return Analysis(self.record, select(self.record, options), options, self.leaderboard.ranking).leaderboard

    @property
    def place(self) -> str:
        """The standing of the one who is scored alone."""
        has_rivals = not self.is_pool and len(self.field.names) > 1
        return verdicts.place_of(self.leaderboard.names[0], self.field) if has_rivals else ""

    @cached_property
    def head_to_head(self) -> Comparison | None:
        """Of the two who were asked for."""
        pair = [known_name(name, self.record.forecasters, "versus", "forecaster") for name in self.options.versus]
        if pair and (len(pair) != 2 or pair[0] == pair[1]):
            raise BrierlyError("bad-argument", "A head to head takes two different forecasters.", "Name exactly two.")
        return self.field.head_to_head(pair) if pair else None

    def duel(self, pair: Sequence[str] = ()) -> Comparison | None:
        """The head to head that a view shows: of this pair, else of those asked for, else with the leader."""
        if len(set(pair) & set(self.record.forecasters)) == 2 and self.scored.question is not None:
            return self.field.head_to_head(pair)
        if self.head_to_head or not (leader := self.field.leader) or self.field.answers is None:
            return self.head_to_head
        own = self.scores.name
        return (
            leader["head_to_head"]
            if own in (None, leader["name"])
            else self.field.head_to_head([str(own), leader["name"]])
        )

    def on_duel(self, duel: Comparison) -> Headline:
        return verdicts.against([duel], Subject.named(duel["own_name"] or ""), self.scores.sample.WORST)

    @cached_property
    def crowd(self) -> Crowd | None:
        """Confidences in different picks are not about one event, so they are not pooled."""
        if self.leaderboard.answers is None or self.record.has_picks:
            return None
        from brierly.analysis.crowd import crowd_of  # Not needed for the first score of one forecaster.

        return crowd_of(self.scored, self.scores.sample, self.selection.repeats, self.leaderboard.ranking)

    @property
    def is_pool(self) -> bool:
        """Whether the top-level figures mix several forecasters."""
        return len(self.leaderboard.names) > 1

    @property
    def has_depth(self) -> bool:
        return len(self.scored) >= ENOUGH_FOR_DEPTH

    @property
    def left_out(self) -> dict[str, int]:
        """Each reason for which forecasts were not scored, with how many."""
        return cast(dict[str, int], {**self.selection.skipped, **self.selection.set_aside})

    @cached_property
    def doubts(self) -> list[Notice]:
        return self.selection.remarks.open_doubts(self.options.accept)

    @cached_property
    def notices(self) -> list[Notice]:
        notices = [notice for notice in self.selection.remarks.notices if notice.is_notice]
        answers = self.leaderboard.answers
        if answers is not None and not answers.all_shared:
            text = "The forecasters answered different questions. The standings count a skip as an average answer."
            shared = f"Score only the {counted(answers.shared_count, 'question')} that all answered"
            offer = [Answer(shared, {"shared_only": True})] if answers.shared_count >= FEWEST_CLUSTERS else []
            notices.append(Notice("different-questions", text, offer))
            if apart := sum(entry.standing["adjusted_brier"] is None for entry in self.leaderboard.entries):
                text = f"There is no score adjusted for difficulty for {counted(apart, 'forecaster')}:"
                notices.append(Notice("not-linked", f"{text} no shared questions link them to the largest group."))
        elif answers is None and self.is_pool:
            text = "No column names the question, so the forecasters may have answered different ones."
            notices.append(Notice("unknown-questions", f"{text} Intervals take every row as independent."))
        return notices

    @cached_property
    def verdict(self) -> Headline:
        """Against the main baseline; for the whole pool, where there are several forecasters."""
        name = self.scores.name
        return verdicts.of_scores(
            self.scores, verdicts.POOL if self.is_pool else Subject.named(name) if name else verdicts.READER
        )

    @cached_property
    def summary(self) -> Headline:
        summary = verdicts.of_leaderboard(self.leaderboard) if self.is_pool else self.verdict
        return replace(summary, sentence=f"Provisional. {summary.sentence}") if self.doubts else summary

    @cached_property
    def folded(self) -> list[FoldedLevel] | None:
        return None if self.is_choice else folded_table(self.scores.events)

    @cached_property
    def reliability(self) -> Reliability:
        sample = self.scores.events
        return {"curve": reliability_curve(sample.levels, self.scores.fitted), "band": consistency_band(sample)}

    @property
    def curve_at_the_band(self) -> list[float]:
        places = [point["forecast"] for point in self.reliability["band"]]
        return list(np.interp(places, self.scores.events.levels.p, self.scores.fitted).tolist())

    @property
    def spread(self) -> dict[float, float]:
        return spread_of_forecasts(self.scores.events.levels)

    @cached_property
    def periods(self) -> list[Slice]:
        return slices.by_period(self.scores, self.scored.date)

    @cached_property
    def groups(self) -> list[Slice]:
        return slices.by_group(self.scores, self.scored.group, self.record.tag_marks)

    @cached_property
    def costliest(self) -> list[ListedForecast]:
        costs = self.scores.sample.weighted(self.scores.sample.errors)
        rows = largest_first(costs, 10)
        return listings.listed(self.scored, rows[costs[rows] > 0], self.scores.sample.errors)

    @cached_property
    def open_forecasts(self) -> list[ListedForecast]:
        return listings.open_forecasts(self.selection.unresolved)

    @property
    def all_open_forecasts(self) -> list[ListedForecast]:
        return listings.open_forecasts(self.selection.unresolved, len(self.selection.unresolved))

    def in_calibration_group(self, index: int, most: int | None) -> list[ListedForecast]:
        rows = self.selection.scored
        chosen = group_of(rows.probability, self.options.bins) == index
        return listings.listed(
            rows, np.flatnonzero(chosen if rows.slots is None else chosen & rows.slots.is_offered)[:most]
        )

    def sections(self) -> Sections:
        return {
            "summary": self.summary.sentence,
            "summary_detail": f"{self.summary.detail} {self.place}".strip(),
            "leader": self.field.leader,
            "trend": self.timeline.trend,
            "cautions": sentences.cautions(self.scores),
            "given": self.record.given,
            "skipped": self.selection.skipped,
            "set_aside": self.selection.set_aside,
            "crowd": self.crowd,
            "head_to_head": self.head_to_head,
            "common_markets": self.scores.common_markets,
            "reliability": self.reliability,
            "periods": self.periods,
            "groups": self.groups,
            "costliest": self.costliest,
            "open_forecasts": self.open_forecasts,
        }

    def _standing(self, entry: Entry) -> Standing:
        among_all = entry.standing if self.is_pool else self.field.standing_of(entry.standing["name"])
        return {**entry.standing, "relative_brier": among_all["relative_brier"], "standing": among_all["standing"]}

    def as_yes_no(self) -> YesNoJson:
        people: list[ForecasterFigures] = [
            {**self._standing(one), **yes_no_figures(one.scores)} for one in self.leaderboard.entries
        ]
        return {**yes_no_figures(self.scores), **self.sections(), "folded": self.folded, "forecasters": people}

    def as_choice(self) -> ChoiceJson:
        people: list[ChoiceForecaster] = [
            {**self._standing(one), **choice_figures(one.scores)} for one in self.leaderboard.entries
        ]
        margins: list[Margin] = [
            {"name": name, "overround": size} for name, size in self.record.by_kind[0].margins.items()
        ]
        return {**choice_figures(self.scores), **self.sections(), "forecasters": people, "margins": margins}
