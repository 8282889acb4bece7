"""Which column says which option happened. A pick and last time's winner name an option too."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from brierly.base.errors import which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Floats, Ints
from brierly.model.roles import NO_COLUMN
from brierly.notation.matches import side_of
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.option_cells import cells_of
from brierly.reading.apply.outcomes import says_something
from brierly.reading.detect.options.column_sets import goal_columns, is_flags
from brierly.reading.detect.options.fit import values_under
from brierly.reading.detect.options.numbering import are_result_codes, detect_winners
from brierly.reading.detect.options.sets import SetJudge
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.thresholds import HALF, TOO_RARE
from brierly.reading.vocabulary.header_words import FIRM, means_being_right

_BEFOREHAND = ("half", "ht", "htr", "halftime", "previous", "prev", "last", "incumbent", "holder")
_OF_A_PICK = ("tip", "tips", "favourite", "favorite", "fav")


class OutcomeFinder:
    """Weighs the columns of one table as the outcome of its forecasts over options."""

    def __init__(self, judge: SetJudge, found: WholeRows) -> None:
        self._sample, self._roles, self._found = judge.table.sample, judge.known, found
        self._is_guessed = "outcome" not in judge.options.columns and judge.table.has_header
        held = {found.recipe.listed_in, *found.recipe.teams, *found.set_columns}
        self._free = [one for one in judge.columns if one.name not in held and not one.content.is_dates]
        self._named = judge.known.columns.get("outcome")
        self._allowed = [one for one in self._free if self._named is None or one.index in self._named]
        self._cells = cells_of(self._sample, found.recipe)

    def find(self, remarks: Remarks) -> tuple[WholeRows, Roles] | None:
        """Return the reading with its outcome, or None where the outcomes are those of yes/no questions."""
        found, winners = self._found, self.winners
        if found.outcome:
            return found, self._roles
        if len(winners) > 1:
            return found, replace(self._roles, open_choices=[which_column("outcome", [one.name for one in winners])])
        is_plain = bool(winners) and winners[0].heading.says_only("outcome")
        if not is_plain and (goals := self._goals()):
            return replace(self._with_outcome(goals), has_goals=True), self._roles
        others = sorted(filter(self._is_an_outcome, self._allowed), key=self._standing, reverse=True)
        unfilled = [one for one in others if not one.content.filled and one.heading.says_only("outcome")]
        if winners and (winners[0].suggests("outcome") or not unfilled):
            may_be_picks = not is_plain and self._is_guessed and self._is_the_favourite(winners[0])
            if self._is_guessed and not is_plain:
                self._doubt(winners[0], remarks)
            return replace(self._with_outcome(winners), may_be_picks=may_be_picks), self._roles
        others = unfilled if winners else others
        is_listed = not found.recipe.names and not all(one.priced for one in found.recipe.in_role("probability"))
        is_coded = found.is_match and any(are_result_codes(one.content.counts) for one in others[:1])
        if is_listed or is_coded or all(one.content.is_text or not one.content.filled for one in others):
            return self._with_outcome(others[:1]), self._roles
        return None

    @cached_property
    def winners(self) -> list[Candidate]:
        """Of the columns that name the options, those that are most plainly what happened."""
        found = [one for one in self._believable if one in self._allowed]
        found = [one for one in found if not self._is_a_pick(one)] or found
        best = max(map(self._standing, found), default=0)
        return [one for one in found if self._standing(one) == best]

    @cached_property
    def _believable(self) -> list[Candidate]:
        return [one for one in self._places if self._standing(one) >= 0]

    @cached_property
    def _places(self) -> dict[Candidate, Ints]:
        """For each column that names the options, the place of each row's."""
        recipe, options, found = self._found.recipe, self._cells.options, {}
        is_list = options.is_named[:, 0]
        could_be_places = not recipe.names and (recipe.listed_in is not None or not recipe.sets[0].priced)
        for column in self._free:
            # Any count could pass for the number of an option, and 0 and 1 alone are a no and a yes.
            is_a_count = column.content.numbers >= HALF and self._sample.has_header
            is_other = is_a_count or column.suggests("forecaster", "question", "group", "cluster")
            is_other |= column.content.is_clock_times
            if (self._is_a_class(column) or not is_other) and (could_be_places or not is_flags(column)):
                places = np.where(is_list, detect_winners(self._sample, self._found, options, column.name).places, -1)
                if (places >= 0).sum() >= max(
                    1, HALF * says_something(self._sample.column(column.index))[is_list].sum()
                ):
                    found[column] = places
        return found

    def _with_outcome(self, columns: Sequence[Candidate]) -> WholeRows:
        picks = [one.name for one in self._places if one not in columns and one.content.is_text]
        return replace(self._found, outcome=[one.name for one in columns], picks=picks)

    def _is_named(self, column: Candidate) -> bool:
        return column.index in (self._named or ())

    def _is_a_class(self, column: Candidate) -> bool:
        return self._is_named(column) or column.suggests("outcome") or column.has_word("class", "gold", "category")

    def _is_an_outcome(self, column: Candidate) -> bool:
        is_likely = self._is_named(column) or column.suggests("outcome") or column.content.is_only_outcomes
        return is_likely and (column not in self._places or column in self._believable) and not self._judges(column)

    def _judges(self, column: Candidate) -> bool:
        """Whether it says if a pick was right."""
        is_headed = means_being_right(column.name) and not self._is_named(column)
        return is_headed and column.content.is_only_outcomes and bool(self._places)

    def _standing(self, column: Candidate) -> int:
        """Below 0 for what is not the outcome."""
        if self._is_named(column):
            return FIRM
        if column.has_word(*_BEFOREHAND):
            return -1
        if column.suggests("probability", "pick") or column.has_word(*_OF_A_PICK):
            return -1 if column.firmness("outcome") < FIRM or self._is_the_favourite(column) else 0
        return column.firmness("outcome")

    @cached_property
    def _shares(self) -> Floats:
        one = self._found.recipe.sets[0]
        values = np.nan_to_num(values_under(self._cells.values[0], one.name, one.scale)[0].values)
        values = values.reshape(-1, self._cells.options.width)
        return np.asarray(values / values.sum(axis=1, keepdims=True).clip(1e-300))

    def _given_to(self, column: Candidate) -> tuple[Floats, Floats]:
        """The probability of the option that it names and of the favourite, on each row that has both."""
        rows = np.flatnonzero((self._places[column] >= 0) & self._shares.any(axis=1))
        return self._shares[rows, self._places[column][rows]], self._shares[rows].max(axis=1)

    def _is_the_favourite(self, column: Candidate) -> bool:
        return column in self._places and np.array_equal(*self._given_to(column))

    def _is_a_pick(self, column: Candidate) -> bool:
        """The favourite on every row, more often than the forecasts allow or than another column says was right."""
        if column.heading.says_only("outcome") or not self._is_the_favourite(column):
            return False
        verdicts = (said(text) for one in self._free if self._judges(one) for text in one.content.counts)
        return bool(self._given_to(column)[0].prod() < TOO_RARE) or Said.NO in verdicts

    def _goals(self) -> list[Candidate]:
        """The two columns of a match's final score, in the order of the sides."""
        if set(map(side_of, self._found.recipe.names)) != {0, 1, 2} or self._named == []:
            return []
        goals = goal_columns(self._free)
        is_of_sides = not any(said(option) <= Said.YES and not option.isdigit() for option in self._found.recipe.names)
        return goals if is_of_sides and set(goals) & set(self._allowed) else []

    def _doubt(self, chosen: Candidate, remarks: Remarks) -> None:
        name, not_yet = quoted(chosen.name), Answer("Nothing has resolved yet", {"outcome": NO_COLUMN})
        rivals = [one for one in self._believable if not np.array_equal(self._places[one], self._places[chosen])]
        if rivals and self._named is None:
            text = (
                f"{name} was taken as the outcome, but the options stand in {names([one.name for one in rivals])} too."
            )
            answers = [Answer(one.name, {"outcome": one.name}) for one in rivals]
            remarks.doubt("rival-outcome", f"{text} Which says what happened?", answers, chosen.name)
        elif self._is_a_pick(chosen):
            text = f"{name} holds the favourite on every row, as a pick would. Is it what happened?"
            remarks.doubt("always-the-favourite", text, [replace(not_yet, label="No, it is the pick")], "Yes")
        elif not chosen.suggests("outcome") and self._named is None:
            remarks.notice("guessed-outcome", f"{name} was taken as the outcome, going by its values.", not_yet)
