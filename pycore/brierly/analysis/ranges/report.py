"""The analysis of forecasts of a number."""

from dataclasses import replace
from functools import cached_property
from typing import cast

import numpy as np

from brierly.analysis import verdicts
from brierly.analysis.ranges.comparable import at_common_levels, doubt_the_units
from brierly.analysis.report import Analysis
from brierly.analysis.scores import Scores
from brierly.analysis.selection.select import Selection
from brierly.analysis.sentences import person_in_words
from brierly.analysis.verdicts import Headline
from brierly.base.numerals import ABSENT, fixed, percent, probability, score
from brierly.base.phrases import counted
from brierly.base.remarks import Notice
from brierly.kinds.ranges.coverage import RangeDiagnostics
from brierly.kinds.ranges.kind import Ranges
from brierly.model.arrays import Bools, Ints, rows_by_group
from brierly.model.options import Ranking, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import Coverage, Slice
from brierly.scoring.luck import FEWEST_CLUSTERS

_MIN_GAP_TO_MENTION = 0.02


class RangeAnalysis(Analysis):
    """Coverage is of all the `resolved` rows, at every level. `scored` holds those that have an interval score too.

    Where none has, `has_scores` is false, and `scored` and `scores` stand in for them and are not to be shown.
    """

    def __init__(self, record: Record, selection: Selection, options: SelectOptions, ranking: Ranking) -> None:
        assert isinstance(selection.kind, Ranges)
        kind, rows, has_a_score = at_common_levels(selection.kind, selection.scored, selection.remarks)
        self.has_scores = bool(has_a_score.any())
        rows = rows.take(has_a_score) if self.has_scores else replace(rows, scale=None, markets={}, mean_prices={})
        super().__init__(record, replace(selection, kind=kind, scored=rows), options, ranking)
        self.resolved, self.every_level, self.levels = selection.scored, selection.kind, kind.levels
        bare = replace(self.resolved, markets={}, mean_prices={}, mean_losses={}, price_ages={}, scale=None)
        self.unscaled = Scores.of(selection.kind, bare, options.bins, record.forecasts.weight is not None)
        self._place_among_scored = np.where(has_a_score, has_a_score.cumsum() - 1, -1)
        if self.has_scores:
            doubt_the_units(self.scored, self.scores.sample, selection.remarks)

    @property
    def coverage(self) -> RangeDiagnostics:
        return cast(RangeDiagnostics, self.unscaled.diagnostics)

    @cached_property
    def rows_by_name(self) -> dict[str, Ints]:
        """These are each forecaster's rows among the resolved ones."""
        people = self.resolved.forecaster
        return dict(zip(people.texts, rows_by_group(people.codes, people.size), strict=True)) if people else {}

    def coverage_of(self, rows: Ints | Bools) -> RangeDiagnostics:
        return cast(RangeDiagnostics, self.unscaled.take(rows).diagnostics)

    @property
    def is_pool(self) -> bool:
        return len(self.rows_by_name) > 1

    @property
    def has_rivals(self) -> bool:
        return self.has_scores and len(self.leaderboard.names) > 1 and super().has_rivals

    @property
    def has_sources_to_compare(self) -> bool:
        """The picture of the ranges stands in for the table by question."""
        return False

    @cached_property
    def notices(self) -> list[Notice]:
        """With no scores there are no standings to remark on."""
        return super().notices if self.has_scores else [one for one in self.selection.remarks.notices if one.is_notice]

    @property
    def place(self) -> str:
        return super().place if self.has_scores else ""

    @property
    def advice(self) -> list[str]:
        return []

    @cached_property
    def verdict(self) -> Headline:
        """This headline says how often the ranges held, everyone's together, and whether they are too narrow."""
        if (main := self.coverage.main) is None:
            return Headline("These quantiles make no central range, so they have a score and no coverage.")
        owner = "Together, the" if self.is_pool else self._owner
        held = f"{owner} {probability(main['level'])} ranges held {counted(main['hits'], 'time')} in {main['n']:,}"
        detail = _on_the_misses(main, self.resolved.weight is not None)
        return Headline(f"{held}: {_on_the_width(main)}.", detail, main["verdict"] != "unclear")

    @property
    def _owner(self) -> str:
        name = self.unscaled.name
        return f"{person_in_words(name, opens_a_sentence=True)}’s" if name else "Your"

    @cached_property
    def summary(self) -> Headline:
        if self.is_pool and not self.has_scores:
            return replace(self.verdict, sentence="Provisional. " * bool(self.doubts) + self.verdict.sentence)
        return super().summary

    @property
    def glance(self) -> str:
        main = self.coverage.main
        return f"{main['hits']:,} of {main['n']:,} ranges held" if main else "Ranges scored"

    @property
    def against_markets(self) -> Headline | None:
        """This compares the interval scores with those of a crowd or a baseline model, where there is one.

        Rivals are each compared with it on the leaderboard instead.
        """
        if self.has_rivals or not (self.has_scores and self.scores.main_markets):
            return None
        return verdicts.of_scores(self.scores, self.subject)

    @property
    def on_the_score(self) -> str:
        """These sentences give the weighted interval score and say what it is."""
        if not self.has_scores:
            return ""
        unit = "in range widths" if self.scored.scale is not None else "in the units of the questions"
        meaning = f"It is {self.kind.words.definition}, {unit}. Lower is better."
        return f"The weighted interval score is {score(self.scores.sample.mean_loss)}. {meaning}"

    def further_cells(self, name: str) -> dict[str, str]:
        if (main := self.coverage.main) is None:
            return {}
        own = self.coverage_of(self.rows_by_name[name]).at(main["level"])
        return {f"{probability(main['level'])} ranges held": percent(own["observed"], 0) if own else ABSENT}

    def slice_of(self, name: str, rows: Ints) -> Slice:
        places, main = self._place_among_scored[rows], self.coverage.main
        scores = self.scores.take(places[places >= 0])
        held = self.coverage_of(rows).at(main["level"]) if main else None
        figures = {"brier": scores.sample.mean_loss if len(scores.sample) else None, "held": held and held["observed"]}
        return cast(Slice, {"name": name, "n": len(rows), **figures, "markets": scores.markets})


def _on_the_width(found: Coverage) -> str:
    if found["verdict"] != "unclear":
        return f"they are probably too {found['verdict']}"
    if found["effective_n"] < FEWEST_CLUSTERS:
        return "too few questions to tell whether they are too narrow"
    if abs(gap := found["observed"] - found["level"]) * found["n"] < 1 or abs(gap) < _MIN_GAP_TO_MENTION:
        return "about as often as they should"
    return f"{'less' if gap < 0 else 'more'} often than they should, but that could be luck"


def _on_the_misses(found: Coverage, is_weighted: bool) -> str:
    expected = f"About {fixed(found['level'] * found['n'], 0)} should hold."
    if is_weighted:
        expected = f"By weight, {percent(found['observed'], 0)} held."
    if found["hits"] == found["n"]:
        return expected
    return f"{expected} {counted(found['below'], 'outcome')} fell below the range, and {found['above']:,} above."
