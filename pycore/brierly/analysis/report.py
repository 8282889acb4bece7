"""The forecasts on one kind of question, under one set of options. Each part is worked out when first asked for."""

from functools import cached_property
from typing import cast

import numpy as np

from brierly.analysis import listings, sentences, slices
from brierly.analysis.figures import choice_figures, yes_no_figures
from brierly.analysis.leaderboard import Leaderboard
from brierly.analysis.samples import scores_of
from brierly.analysis.selection.select import Selection
from brierly.base.phrases import counted
from brierly.base.remarks import Answer, Notice
from brierly.model.arrays import largest_first
from brierly.model.options import Ranking, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import (
    ChoiceForecaster,
    ChoiceJson,
    Comparison,
    ForecasterFigures,
    ListedForecast,
    Margin,
    Reliability,
    Sections,
    Slice,
    YesNoJson,
)
from brierly.scoring.calibration import group_of
from brierly.scoring.reliability import consistency_band, reliability_curve, spread_of_forecasts
from brierly.scoring.running import Running, running_scores

_ENOUGH_FOR_DEPTH = 20


class Analysis:
    def __init__(self, record: Record, selection: Selection, options: SelectOptions, ranking: Ranking) -> None:
        self.record, self.selection, self.options = record, selection, options
        self.scores, self.scored = scores_of(selection.scored, options.bins, record.forecasts.weight is not None)
        self.leaderboard = Leaderboard(self.scored, self.scores, ranking, record.has_picks)

    @property
    def is_choice(self) -> bool:
        return self.scored.slots is not None

    @cached_property
    def head_to_head(self) -> Comparison | None:
        """None too where one of the two forecast only on the other kind of question."""
        names = {name.casefold() for name in self.leaderboard.names}
        is_known = all(name.strip().casefold() in names for name in self.options.versus)
        return self.leaderboard.head_to_head(self.options.versus) if is_known else None

    @property
    def is_pool(self) -> bool:
        """Whether the top-level figures mix several forecasters."""
        return len(self.leaderboard.names) > 1

    @property
    def has_depth(self) -> bool:
        return len(self.scored) >= _ENOUGH_FOR_DEPTH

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
            text = "The forecasters answered different questions, so their plain scores are not on one scale."
            shared = f"Score only the {counted(answers.shared_count, 'question')} that all answered"
            offer = [Answer(shared, {"shared_only": True})] if answers.shared_count else []
            notices.append(Notice("different-questions", text, offer))
            if apart := sum(entry.standing["adjusted_brier"] is None for entry in self.leaderboard.entries):
                text = f"There is no score adjusted for difficulty for {counted(apart, 'forecaster')}:"
                notices.append(Notice("not-linked", f"{text} no shared questions link them to the largest group."))
        elif answers is None and self.is_pool:
            text = "No column names the question, so the forecasters may have answered different ones."
            notices.append(Notice("unknown-questions", f"{text} Intervals take every row as independent."))
        return notices

    @cached_property
    def verdict(self) -> sentences.Sentence:
        """Against the main baseline; for the whole pool, where there are several forecasters."""
        names = self.leaderboard.names
        whose = sentences.POOL if self.is_pool else sentences.subject(names[0]) if names else sentences.READER
        return sentences.verdict(sentences.main_comparison(self.scores), whose)

    @cached_property
    def summary(self) -> sentences.Sentence:
        summary = sentences.who_leads(self.leaderboard) if self.is_pool else self.verdict
        return sentences.Sentence(f"Provisional. {summary.lead}", summary.rest) if self.doubts else summary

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
    def runs_by_date(self) -> bool:
        """Otherwise file order stands in for time."""
        dates = self.scored.date
        return dates is not None and not np.isnan(dates.seconds).any() and bool(np.ptp(dates.seconds) > 0)

    @cached_property
    def running(self) -> Running:
        dates = self.scored.date
        return running_scores(
            self.scores, dates.seconds if dates and self.runs_by_date else self.scored.line.astype(np.float64)
        )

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

    def in_calibration_group(self, index: int, most: int) -> list[ListedForecast]:
        rows = self.selection.scored
        chosen = group_of(rows.probability, self.options.bins) == index
        return listings.listed(
            rows, np.flatnonzero(chosen if rows.slots is None else chosen & rows.slots.is_offered)[:most]
        )

    def sections(self) -> Sections:
        return {
            "summary": str(self.summary),
            "cautions": sentences.cautions(self.scores),
            "given": self.record.given,
            "skipped": self.selection.skipped,
            "set_aside": self.selection.set_aside,
            "crowd": self.leaderboard.crowd,
            "head_to_head": self.head_to_head,
            "common_markets": self.scores.common_markets,
            "reliability": self.reliability,
            "periods": self.periods,
            "groups": self.groups,
            "costliest": self.costliest,
            "open_forecasts": self.open_forecasts,
        }

    def as_yes_no(self) -> YesNoJson:
        people: list[ForecasterFigures] = [
            {**one.standing, **yes_no_figures(one.scores)} for one in self.leaderboard.entries
        ]
        return {**yes_no_figures(self.scores), **self.sections(), "forecasters": people}

    def as_choice(self) -> ChoiceJson:
        people: list[ChoiceForecaster] = [
            {**one.standing, **choice_figures(one.scores)} for one in self.leaderboard.entries
        ]
        margins: list[Margin] = [
            {"name": name, "overround": size} for name, size in self.record.by_kind[0].margins.items()
        ]
        return {**choice_figures(self.scores), **self.sections(), "forecasters": people, "margins": margins}
