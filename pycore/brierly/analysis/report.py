"""One record under one set of options. Each part is worked out when a view first asks for it."""

from functools import cached_property
from typing import cast

import numpy as np

from brierly.analysis import listings, sentences, slices
from brierly.analysis.leaderboard import Leaderboard
from brierly.analysis.read_back import read_back
from brierly.analysis.select import select
from brierly.base.phrases import counted
from brierly.base.remarks import Answer, Notice
from brierly.model.arrays import largest_first
from brierly.model.options import Ranking, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import ColumnJson, FileJson, ForecasterFigures, ListedForecast, Reliability, ReportJson, Slice
from brierly.scoring.calibration import group_of
from brierly.scoring.reliability import consistency_band, reliability_curve, spread_of_forecasts
from brierly.scoring.running import Running, running_scores
from brierly.scoring.scores import Scores
from brierly.scoring.yes_no import YesNo

_ENOUGH_FOR_DEPTH = 20


class Analysis:
    def __init__(self, record: Record, options: SelectOptions, ranking: Ranking | None = None) -> None:
        self.record, self.options = record, options
        self.selection = select(record, options)
        self.scored = scored = self.selection.scored
        # Only ratios of weights matter, and their squares must stay in range.
        weight = None if scored.weight is None else np.ldexp(scored.weight, -np.frexp(scored.weight.max())[1])
        labels = scored.question if scored.cluster is None else scored.cluster
        sample = YesNo(scored.probability, scored.outcome, weight, labels, record.forecasts.weight is not None)
        prices, leads = scored.markets | scored.mean_prices, scored.leads if scored.markets else None
        self.scores = Scores(sample, prices, options.bins, scored.mean_losses, leads, scored.price_ages)
        self.leaderboard = Leaderboard(scored, self.scores, ranking or Ranking(), record.has_picks)
        self.head_to_head = self.leaderboard.head_to_head(options.versus)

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
    def read_back(self) -> str:
        return read_back(self.record)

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
        sample = self.scores.sample
        return {"curve": reliability_curve(sample.levels, self.scores.fitted), "band": consistency_band(sample)}

    @property
    def curve_at_the_band(self) -> list[float]:
        places = [point["forecast"] for point in self.reliability["band"]]
        return list(np.interp(places, self.scores.sample.levels.p, self.scores.fitted).tolist())

    @property
    def spread(self) -> dict[float, float]:
        return spread_of_forecasts(self.scores.sample.levels)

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
        return listings.listed(self.scored, rows[costs[rows] > 0])

    @cached_property
    def open_forecasts(self) -> list[ListedForecast]:
        return listings.open_forecasts(self.selection.unresolved)

    def in_calibration_group(self, index: int, most: int) -> list[ListedForecast]:
        rows = np.flatnonzero(group_of(self.scored.probability, self.options.bins) == index)
        return listings.listed(self.scored, rows[:most])

    def to_dict(self) -> ReportJson:
        selection = self.selection
        people: list[ForecasterFigures] = [{**one.standing, **one.scores.figures()} for one in self.leaderboard.entries]
        reading = self.record.reading
        used: list[ColumnJson] = [{"name": one.name, "role": one.role} for one in reading.columns if one.role]
        files: list[FileJson] = [{"name": one.name, "kind": one.kind, "key": [*one.key]} for one in reading.files]
        met = reading.matching
        return {
            "doubts": [doubt.to_dict() for doubt in self.doubts],
            "reading": {"summary": self.read_back, "columns": used, "unused": reading.unused_anywhere, "files": files},
            "unmatched": {"forecasts": [*met.forecasts], "answers": [*met.answers], "prices": [*met.prices]},
            **self.scores.figures(),
            "summary": str(self.summary),
            "cautions": sentences.cautions(self.scores),
            "repeats": selection.repeats,
            "given": self.record.given,
            "skipped": selection.skipped,
            "set_aside": selection.set_aside,
            "problems": selection.remarks.problems,
            "problem_count": selection.remarks.problem_count,
            "notices": [notice.to_dict() for notice in self.notices],
            "forecasters": people,
            "crowd": self.leaderboard.crowd,
            "head_to_head": self.head_to_head,
            "common_markets": self.scores.common_markets,
            "reliability": self.reliability,
            "periods": self.periods,
            "groups": self.groups,
            "costliest": self.costliest,
            "open_forecasts": self.open_forecasts,
        }
