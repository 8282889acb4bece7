"""An analysis covers the forecasts on one kind of question. Each part is worked out when it is first asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np

from brierly.analysis import advice, listings, slices, standings_in_words, verdicts
from brierly.analysis.leaderboard import Entrant, Leaderboard
from brierly.analysis.scores import Scores
from brierly.analysis.selection.select import Selection, select
from brierly.analysis.timeline import Timeline
from brierly.analysis.verdicts import Headline, Subject
from brierly.base.errors import BrierlyError, known_name
from brierly.base.numerals import score
from brierly.base.phrases import counted
from brierly.base.remarks import Answer, Notice
from brierly.kinds.probability.calibration import group_of
from brierly.model.arrays import Ints, largest_first
from brierly.model.options import Ranking, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import Comparison, Crowd, FoldedLevel, ListedForecast, OpenForecast, Slice, Standing
from brierly.scoring.luck import FEWEST_CLUSTERS

if TYPE_CHECKING:
    from brierly.analysis.by_question import ByQuestion

ENOUGH_FOR_DEPTH = 20


class Analysis:
    """`scored` holds the rows that count, and `listed` the same with the one number for each that a list shows."""

    def __init__(self, record: Record, selection: Selection, options: SelectOptions, ranking: Ranking) -> None:
        self.record, self.selection, self.options = record, selection, options
        self.kind, self.scored = selection.kind, selection.scored
        # A kind may have rows with an outcome and no loss. Periods and groups then cover those too.
        self.resolved = self.scored
        self.listed = self.kind.at_outcome(self.scored)
        has_own_weights, is_time_weighted = record.forecasts.weight is not None, selection.repeats == "time-weighted"
        self.scores = Scores.of(self.kind, self.scored, options.bins, has_own_weights, is_time_weighted)
        self.leaderboard = Leaderboard(self.scored, self.scores, ranking)
        self.timeline = Timeline(self.listed, self.scores)

    @cached_property
    def field(self) -> Leaderboard:
        """This leaderboard has everyone, also where one forecaster is scored alone."""
        if not self.options.only or len(self.record.forecasters) < 2:
            return self.leaderboard
        options = replace(self.options, only=None)
        return type(self)(self.record, select(self.record, options), options, self.leaderboard.ranking).leaderboard

    @property
    def place(self) -> str:
        """These sentences give the standing of a forecaster who is scored alone."""
        has_rivals = not self.is_pool and len(self.field.names) > 1
        return standings_in_words.place_of(self.leaderboard.names[0], self.field) if has_rivals else ""

    @cached_property
    def head_to_head(self) -> Comparison | None:
        """This compares the two forecasters that `versus` names, if it names any."""
        pair = [known_name(name, self.record.forecasters, "versus", "forecaster") for name in self.options.versus]
        if pair and (len(pair) != 2 or pair[0] == pair[1]):
            raise BrierlyError("bad-argument", "A head to head takes two different forecasters.", "Name exactly two.")
        return self.field.head_to_head(pair) if pair else None

    def duel(self, pair: Sequence[str] = ()) -> Comparison | None:
        """Return the head to head that a view shows: of this pair, else of `versus`, else with the leader."""
        if len(set(pair) & set(self.record.forecasters)) == 2 and self.scored.question is not None:
            return self.field.head_to_head(pair)
        if self.head_to_head or not (leader := self.field.leader) or self.field.entries is None:
            return self.head_to_head
        own = self.scores.name
        return (
            leader["head_to_head"]
            if own in (None, leader["name"])
            else self.field.head_to_head([str(own), leader["name"]])
        )

    def duel_to_export(self, pair: Sequence[str] = ()) -> Comparison | None:
        """Return the head to head for a summary. One forecaster's leaves out a pair of others chosen on the screen."""
        return self.duel(pair if self.is_pool or self.scores.name in pair else ())

    def on_duel(self, duel: Comparison) -> Headline:
        return verdicts.against([duel], Subject.named(duel["own_name"] or ""), self.scores)

    @cached_property
    def crowd(self) -> Crowd | None:
        """Confidences in different picks are not about one event, so they are not pooled."""
        if self.leaderboard.entries is None or self.record.has_picks:
            return None
        from brierly.analysis.crowd import crowd_of  # Not needed for the first score of one forecaster.

        return crowd_of(self.scored, self.scores.sample, self.selection.repeats, self.leaderboard.ranking)

    @property
    def is_pool(self) -> bool:
        """This is true if the figures mix several forecasters."""
        return len(self.leaderboard.names) > 1

    @property
    def has_rivals(self) -> bool:
        """This is true if several forecasters can be compared. Names that share no questions are no rivals."""
        entries = self.leaderboard.entries
        return self.is_pool and not (entries is not None and entries.are_all_apart)

    @property
    def has_depth(self) -> bool:
        return len(self.scored) >= ENOUGH_FOR_DEPTH

    @property
    def left_out(self) -> dict[str, int]:
        """This counts the forecasts that were not scored, by reason."""
        return cast(dict[str, int], {**self.selection.skipped, **self.selection.set_aside})

    @cached_property
    def doubts(self) -> list[Notice]:
        return self.selection.remarks.open_doubts(self.options.accept)

    @cached_property
    def notices(self) -> list[Notice]:
        notices = [notice for notice in self.selection.remarks.notices if notice.is_notice]
        entries = self.leaderboard.entries
        if entries is not None and not entries.all_shared:
            text = "The forecasters answered different questions. A skipped one counts as an average answer."
            shared = f"Score only the {counted(entries.shared_count, 'question')} that all answered"
            offer = [Answer(shared, {"shared_only": True})] if entries.shared_count >= FEWEST_CLUSTERS else []
            notices.append(Notice("different-questions", text, offer, is_routine=True))
            if apart := sum(one.standing["adjusted_brier"] is None for one in self.leaderboard.entrants):
                text = f"There is no score adjusted for difficulty for {counted(apart, 'forecaster')}:"
                text += " they share no question with the main body of forecasters."
                notices.append(Notice("not-linked", text, is_routine=True))
        elif entries is None and self.is_pool:
            text = "No column names the question, so the forecasters may have answered different ones."
            notices.append(Notice("unknown-questions", f"{text} Each row counts as a question of its own."))
        return notices

    @cached_property
    def verdict(self) -> Headline:
        """This headline compares the forecasts, everyone's together, with their hardest rival."""
        return verdicts.of_scores(self.scores, self.subject)

    @property
    def subject(self) -> Subject:
        if self.is_pool:
            return verdicts.RECORD
        return Subject.named(self.scores.name) if self.scores.name else verdicts.READER

    @cached_property
    def summary(self) -> Headline:
        summary = standings_in_words.of_leaderboard(self.leaderboard) if self.has_rivals else self.verdict
        if self.is_pool and not self.has_rivals:
            apart = f"The {len(self.leaderboard.names):,} names answered different questions, so they are not rivals."
            summary = replace(summary, detail=f"{summary.detail} {apart}".strip())
        return replace(summary, sentence=f"Provisional. {summary.sentence}") if self.doubts else summary

    @property
    def glance(self) -> str:
        """This is the main figure in a few words, for where the result is out of sight."""
        return f"{self.kind.words.score} {score(self.scores.sample.mean_loss)}"

    @property
    def folded(self) -> list[FoldedLevel] | None:
        return self.scores.probabilities.folded if self.scores.probabilities else None

    def slice_of(self, name: str, rows: Ints) -> Slice:
        """Return the figures of one period or group, which has these of the `resolved` rows."""
        return slices.scored_slice(self.scores, name, rows)

    def further_cells(self, name: str) -> dict[str, str]:
        """Return what the leaderboard shows of one forecaster for this kind of question alone, by its heading."""
        return {}

    @cached_property
    def periods(self) -> list[Slice]:
        return slices.by_period(self.slice_of, self.resolved.date)

    @cached_property
    def groups(self) -> list[Slice]:
        return slices.by_group(self.slice_of, self.resolved.group, self.record.tag_marks)

    @cached_property
    def costliest(self) -> list[ListedForecast]:
        costs = self.scores.sample.weighted(self.scores.sample.losses)
        rows = largest_first(costs, 10)
        return listings.listed(self.listed, rows[costs[rows] > 0], self.scores.sample.losses)

    @cached_property
    def by_question(self) -> "ByQuestion":
        from brierly.analysis.by_question import ByQuestion  # Not needed for the first score.

        return ByQuestion(self.kind, self.scored, self.listed, self.scores.sample.losses)

    @cached_property
    def has_dated_repeats(self) -> bool:
        """This is true if somebody forecast a question again, and the forecasts were not all made at one time."""
        scored = self.scored
        return scored.question is not None and self.timeline.by_date and len(scored.series()[1]) < len(scored)

    @property
    def has_sources_to_compare(self) -> bool:
        """This is true if a question can have several forecasters, or a market, side by side."""
        return any(one["n"] for one in self.scores.markets) or (self.has_rivals and self.scored.question is not None)

    @cached_property
    def open_forecasts(self) -> list[OpenForecast]:
        return self.corrected(listings.open_forecasts(self.selection.unresolved))

    @property
    def all_open_forecasts(self) -> list[OpenForecast]:
        return self.corrected(listings.open_forecasts(self.selection.unresolved, len(self.selection.unresolved)))

    def corrected(self, forecasts: Sequence[ListedForecast]) -> list[OpenForecast]:
        """Return open forecasts with the correction that helps each one's forecaster, where there is one."""
        names = {one["forecaster"] for one in forecasts}
        if self.has_rivals:
            entrants = (one.scores for one in self.leaderboard.entrants if one.standing["name"] in names)
            corrections = {scores.name: advice.helpful_correction(scores) for scores in entrants}
        else:
            # Somebody with nothing resolved yet has no correction.
            with_a_record = names & {None, *self.leaderboard.names}
            corrections = {name: advice.helpful_correction(self.scores) for name in with_a_record}

        def corrected(one: ListedForecast) -> float | None:
            correction = corrections.get(one["forecaster"])
            return float(correction.of(np.array(one["probability"]))) if correction else None

        return [{**one, "recalibrated": corrected(one)} for one in forecasts]

    @property
    def advice(self) -> list[str]:
        """These sentences are on one forecaster's record, so rivals who are scored together have none."""
        return [] if self.has_rivals else advice.advice(self.scores)

    @property
    def has_advice_to_act_on(self) -> bool:
        return not self.has_rivals and advice.finds_a_gain(self.scores)

    def in_calibration_group(self, index: int, most: int | None) -> list[ListedForecast]:
        """Return the first statements whose probability falls in one row of the calibration table."""
        stated = self.kind.statements(self.scored)
        rows = np.flatnonzero(group_of(stated.probability, self.options.bins) == index)[:most]
        # A statement has a loss of its own only where it is the whole forecast.
        return listings.listed(stated, rows, self.scores.sample.losses if stated is self.scored else None)

    def standing_among_all(self, entrant: Entrant) -> Standing:
        """Return an entrant's standing, with the place among everyone also where one forecaster is scored alone."""
        own = entrant.standing
        among_all = own if self.is_pool else self.field.standing_of(own["name"])
        return {**own, "relative_brier": among_all["relative_brier"], "standing": among_all["standing"]}
