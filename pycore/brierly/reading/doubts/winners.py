"""Outcomes that stand for a question's options in more than one way: codes, places, scores and blanks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import folded, listing, quoted
from brierly.base.remarks import Answer, OptionValue, Remarks
from brierly.model.arrays import Ints, renumber
from brierly.model.column import Column
from brierly.notation.matches import PLAIN_SCORES, is_a_draw, side_by_score, side_of
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.outcomes import BLANK, says_something
from brierly.reading.detect.options.fit import values_under
from brierly.reading.detect.options.numbering import Winners, are_result_codes
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.detect.roles.rules import candidates
from brierly.reading.detect.values import RecipeWriter
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import ENOUGH_ROWS, HALF, NEARLY_ALL

_SHOWN = 3


@dataclass(frozen=True)
class WinnerDoubts:
    table: Table
    found: WholeRows
    writer: RecipeWriter
    is_outcome_known: bool
    remarks: Remarks

    def raise_them(self) -> None:
        if self.found.is_match and self.found.recipe.numbering is None:
            self._of_codes()
            self._of_scores()
            self._of_blanks()
        elif self._options and self.winners.numbering:
            self._of_places_among_columns()
        elif self.winners.passed_over is not None:
            self._of_places_in_lists(self.winners.passed_over)

    @property
    def winners(self) -> Winners:
        assert self.writer.winners is not None
        return self.writer.winners

    @property
    def _options(self) -> Sequence[str]:
        return self.found.recipe.names

    @property
    def _outcomes(self) -> Column:
        return self.table.cells(self.found.outcome[0])

    @property
    def _name(self) -> str:
        return quoted(self.found.outcome[0])

    def _answer(self, meant: Mapping[str, str], label: str = "") -> Answer:
        options: dict[str, OptionValue] = {"means": [f"{value}={option}" for value, option in meant.items()]}
        if not self.is_outcome_known:
            options["outcome"] = self.found.outcome[0]
        return Answer(label or _in_words(meant), options)

    def _by_side(self) -> list[str]:
        """The options of a match, with the draw in the middle."""
        sides = [one for one in self._options if not is_a_draw(one)]
        first, second = sorted(sides, key=lambda side: side_of(side) or 0)
        return [first, *filter(is_a_draw, self._options), second]

    def _of_codes(self) -> None:
        decided = says_something(self._outcomes)
        codes = self._outcomes.take(decided).texts
        if not are_result_codes(codes) or (self.winners.places >= 0)[decided].mean() >= NEARLY_ALL:
            return
        codes = sorted(codes, key=float)
        # A draw is 0, or stands between the two wins.
        draws = [code for at, code in enumerate(codes) if at == 1 or not float(code) or len(codes) < 3]
        sides = self._by_side()
        ways = [dict(zip(codes, order, strict=False)) for order in permutations(sides, len(codes))]
        ways.sort(key=lambda way: way.get("1") != sides[0])  # As on a pools coupon.
        cause = f"{self._name} gives the results as numbers, which people use in more than one way."
        answers = [self._answer(way) for way in ways if all(code in draws for code in way if is_a_draw(way[code]))]
        raise BrierlyError("ambiguous", cause, "Say what each stands for.", answers=answers)

    def _of_scores(self) -> None:
        """A score has the home side first, unless the table has the other first, or follows one team home and away."""
        first, _, second = self._by_side()
        scores = self._outcomes.where(lambda text: side_by_score(text) is not None)
        if not scores.any() or scores.sum() <= HALF * (self.winners.places >= 0).sum():
            return
        own, teams = self.found.recipe.sets[0], [self.table.places[name] for name in self.found.recipe.teams]
        places = [self.table.places[own.columns[self._options.index(one)]] for one in (first, second)]
        profiles = [column.content for column in candidates(self.table)]
        has_venues = said(first) == Said.YES and any(
            profile.is_text and set(map(side_of, profile.counts)) == {0, 2} for profile in profiles
        )
        has_visitors_first = any(profile.share(lambda text: " @ " in text) > HALF for profile in profiles)
        if has_venues or has_visitors_first or any(list(pair) != sorted(pair) for pair in (places, teams)):
            text = f"A score such as 2-1 in {self._name} was read as {quoted(first)}. Is that so on every row?"
            answer = self._answer({PLAIN_SCORES[0]: second, PLAIN_SCORES[2]: first}, f"No, 2-1 is {second}")
            self.remarks.doubt("outcome-values", text, [answer], "Yes")

    def _of_blanks(self) -> None:
        if self._outcomes.blank.sum() < 2:
            return
        draw, resolved = self._by_side()[1], np.flatnonzero(self.winners.places >= 0)
        has_draws = (self.winners.places == self._options.index(draw)).any()
        if len(resolved) < ENOUGH_ROWS or has_draws:
            return
        if self._outcomes.blank[resolved[0] : resolved[-1]].sum() > 1:
            text = f"No match is a draw, and some have nothing in {self._name}. Are those still open?"
            self.remarks.doubt("draws", text, [self._answer({BLANK: draw}, "No, they are draws")], "Yes")

    def _values_at(self, places: Ints) -> dict[str, int]:
        rows = np.flatnonzero(places >= 0)
        firsts = rows[renumber(self._outcomes.codes[rows])[1]].tolist()
        return {self._outcomes.at(row): int(places[row]) for row in sorted(firsts, key=lambda row: places[row])}

    def _of_places_among_columns(self) -> None:
        """Classes are numbered in the order of their columns, or of the alphabet. Mostly these are the same."""
        options, values = list(self._options), self._values_at(self.winners.places)
        is_shifted = self.winners.passed_over is not None
        if not values or not (is_shifted or (self.table.has_header and self.found.recipe.numbering is None)):
            return
        text = f"{self._name} was read by the order of the columns: {_in_words(_meant(values, options))}."
        in_order = sorted(options, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), folded(name)))
        orders = [in_order, options[::-1], *(permutations(options) if len(options) == 3 else ())]
        others = dict.fromkeys(tuple(order) for order in orders if list(order) != options)
        answers = [self._answer(_meant(values, order)) for order in others]
        if is_shifted or (options != in_order and self._is_worse_than_a_guess()):
            self.remarks.doubt("outcome-values", f"{text} Is that right?", answers, "Yes")
        else:
            self.remarks.notice("by-place", text, *(answers[:1] if options != in_order else ()))

    def _is_worse_than_a_guess(self) -> bool:
        own = self.found.recipe.sets[0]
        cells = Column.interleaved([self.table.cells(name) for name in own.columns])
        probabilities = values_under(cells, own.name, own.scale)[0].values.reshape(-1, len(own.columns))
        rows = np.flatnonzero((self.winners.places >= 0) & ~np.isnan(probabilities).all(axis=1))
        given = np.nan_to_num(probabilities[rows])
        gaps = given - np.eye(given.shape[1])[self.winners.places[rows]]
        return len(rows) >= ENOUGH_ROWS and bool((gaps**2).sum(axis=1).mean() > 1 - 1 / given.shape[1])

    def _of_places_in_lists(self, other: Ints) -> None:
        if self.winners.numbering:
            self.remarks.notice("by-place", f"{self._name} was read as the place of an option, and not as its name.")
            return
        text = f"{self._name} was read as the name of an option, but could be its place in the list. Is it the name?"
        meant = {value: f"option {place + 1}" for value, place in self._values_at(other).items()}
        self.remarks.doubt("outcome-values", text, [self._answer(meant, "No, it is the place")], "Yes")


def _meant(values: Mapping[str, int], options: Sequence[str]) -> dict[str, str]:
    return {value: options[place] for value, place in values.items()}


def _in_words(meant: Mapping[str, str]) -> str:
    return listing([f"{value} is {quoted(option)}" for value, option in meant.items()], most=_SHOWN)
