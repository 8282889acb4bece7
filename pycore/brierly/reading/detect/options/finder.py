"""Whether each row of a table is a forecast over several options, and where its parts stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from brierly.base.phrases import listing
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.notation.lists import items_of, marks_of, named_values
from brierly.notation.matches import as_results, is_a_draw, is_the_home_side, teams_of
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.apply.option_cells import cells_of
from brierly.reading.detect.options import column_sets
from brierly.reading.detect.options.fit import best_fit
from brierly.reading.detect.options.outcome_finder import OutcomeFinder
from brierly.reading.detect.options.spread import OptionSet, Spread
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate, candidates, headed_probability, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import FEW_VALUES, HALF
from brierly.reading.vocabulary.header_words import names_a_market, sides_between

_MATCH = ["home", "draw", "away"]


def find_spread(table: Table, roles: Roles, options: ReadOptions, remarks: Remarks) -> tuple[Spread, Roles] | None:
    """`roles` are those that are settled. They come back with any question about the outcome."""
    if roles.columns.get("option") == [] or roles.columns.get("pick") or options.yes is not None:
        return None
    finder = _Finder(table, roles, options)
    for spread in finder.candidates():
        if found := OutcomeFinder(table, roles, options, spread, finder.columns).find(remarks):
            return found
    return None


class _Finder:
    def __init__(self, table: Table, roles: Roles, options: ReadOptions) -> None:
        self.table, self.roles, self.options = table, roles, options
        values = ("probability", "market", "outcome", "option")
        taken = {index for role, held in roles.columns.items() if role not in values for index in held}
        self.columns = [column for column in candidates(table) if column.index not in taken]

    def candidates(self) -> Iterator[Spread]:
        yield from self._lists()
        numeric = [one for one in self.columns if one.content.prices >= HALF or one.content.is_only_outcomes]
        empty = [one for one in self.columns if not one.content.filled and self.table.has_header]
        numeric += [one for one in empty if not one.heading.says_only("outcome")]
        numeric.sort(key=lambda column: column.index)
        if len(numeric) < 3 or "option" in self.roles.columns:
            return
        labels = [one for one in self.columns if one.content.is_text or one.suggests("outcome")]
        not_adding_up = []
        for vocabulary in column_sets.vocabularies(self.table, numeric, labels):
            found = column_sets.sets_around(vocabulary, numeric) if len(vocabulary) > 2 else {}
            if spread := self._of_columns(found, True):
                yield spread
            elif spread := self._of_columns(found, False):
                not_adding_up.append(spread)
        # Names alone tell that these are options, so each forecast gets its problem.
        for spread in not_adding_up:
            if spread.outcome or OutcomeFinder(self.table, self.roles, self.options, spread, self.columns).winners:
                yield spread

    def _of_columns(self, found: dict[column_sets.Affix, list[Candidate]], must_add_up: bool) -> Spread | None:
        flags = {affix: columns for affix, columns in found.items() if all(map(column_sets.is_flags, columns))}
        # Certain forecasts look like outcomes.
        flags = flags if len(flags) < len(found) else {}
        sets: list[OptionSet] = []
        names: list[str] = []
        for affix, columns in found.items():
            cells = Column.interleaved([self.table.sample.column(one.index) for one in columns])
            name = column_sets.set_name(affix) or listing([one.name for one in columns], most=3)
            one = self._fitted(column_sets.set_name(affix), [one.index for one in columns], cells, len(columns))
            if affix not in flags and (one or (not must_add_up and all(c.content.probabilities for c in columns))):
                sets.append(replace(one or OptionSet("", [c.index for c in columns]), name=name))
                names = names or column_sets.option_names(columns, affix)
        if not (spread := self._by_role(sets)):
            return None
        named = self.roles.columns.get("outcome")
        marks = [[one.index for one in columns] for columns in flags.values()]
        outcome = next((held for held in marks if named is None or set(named) & set(held)), [])
        if not self.table.has_header:
            words = [text for column in self.columns for text in column.content.counts]
            is_match = len(names) == 3 and len({*as_results(_MATCH, words)} & {*map(str.lower, words)} - {"1", "2"}) > 1
            names = _MATCH if is_match else [f"Option {place + 1}" for place in range(len(names))]
        names = _MATCH if [name.lower() for name in names] == ["h", "d", "a"] else names
        spread = replace(spread, options=names, outcome=outcome)
        if len(names) != 3 or not is_a_draw(names[1]):
            return spread
        sides = self._teams()
        fixture = self._fixture() if is_the_home_side(names[0]) and not sides else None
        return replace(spread, sides=sides, fixture=fixture)

    def _lists(self) -> Iterator[Spread]:
        sets = [one for column in self.columns if (one := self._as_a_set_of_lists(column))]
        if not sets or not (spread := self._by_role([*map(self._with_single_values, sets)])):
            return
        held = {index for one in spread.sets for index in one.columns}
        prices = [
            OptionSet(self.table.names[at], [at]) for at in self.roles.columns.get("market", ()) if at not in held
        ]
        spread = replace(spread, markets=[*spread.markets, *prices], listed_in=self._listing(spread))
        # Beside a probability of its own, a list is only something more that is known of the question.
        sample = self.table.sample
        is_list = ~sample.column(spread.forecasters[0].columns[0]).blank
        rivals = [one for one in self.columns if one.index not in held and headed_probability(one)]
        rivals = [one for one in rivals if any(len(text) > 1 for text in one.content.counts)]  # Not a class's number.
        if "probability" in self.roles.columns or all(sample.column(one.index).blank[is_list].all() for one in rivals):
            yield spread

    def _as_a_set_of_lists(self, column: Candidate) -> OptionSet | None:
        content = column.content
        if content.numbers == 1 or content.is_dates or is_free_text(column) or column.suggests("weight", "question"):
            return None
        if self._marks_the_outcome(column):
            return None
        split = {text: named_values(text) for text in content.counts if not is_number(text)}
        lists = {text: pairs for text, pairs in split.items() if _are_probabilities(pairs)}
        # A stray cell such as 0;1 is a slip. Brackets and names leave no doubt.
        is_plain = self.table.form == "JSON" or any(
            text[0] in "[{" or all(name for name, _ in pairs) for text, pairs in lists.items()
        )
        # One label among many may read as a list, as "Elm 52, Oak 48" does.
        if not lists or content.share(lambda text: text in lists or (is_plain and not _is_a_label(text))) < HALF:
            return None
        cells = cells_of(self.table.sample, Spread([OptionSet("", [column.index])]))
        name = column.name if self.table.has_header else ""
        is_headed = column.suggests("probability") or column.index in self.roles.columns.get("probability", ())
        fitted = self._fitted(name, [column.index], cells.values[0], cells.width)
        return fitted or (OptionSet(name, [column.index]) if is_plain and is_headed else None)

    def _marks_the_outcome(self, column: Candidate) -> bool:
        """Under any other header, `[0, 1, 0]` is a certain forecast."""
        is_headed = column.suggests("outcome") or column.has_word("gold", "class", "labels", "targets")
        is_named = column.index in self.roles.columns.get("outcome", ())
        return (is_headed or is_named) and column.content.share(lambda text: bool(marks_of(text))) >= HALF

    def _with_single_values(self, lists: OptionSet) -> OptionSet:
        is_blank = self.table.sample.column(lists.columns[0]).blank
        role = "market" if lists.is_priced else "probability"
        for column in self.columns if is_blank.any() else ():
            if column.suggests(role) and column.content.probabilities >= HALF:
                return replace(lists, columns=[*lists.columns, column.index])
        return lists

    def _listing(self, spread: Spread) -> int | None:
        """The column whose lists are as long as those of the probabilities."""
        if (given := self.roles.one("option")) is not None:
            return given
        sample, held = self.table.sample, {index for one in spread.sets for index in one.columns}
        lists = sample.column(spread.forecasters[0].columns[0])
        pairs = list(map(named_values, lists.texts))
        lengths = np.array([0 if any(name for name, _ in one) else len(one) for one in pairs])[lists.codes]

        def fits(column: Candidate) -> tuple[bool, int]:
            cells = sample.column(column.index)
            alike = (lengths > 1) & (np.array([len(items_of(text)) for text in cells.texts])[cells.codes] == lengths)
            is_likely = column.suggests("option") or not (column.heading.roles or is_free_text(column))
            is_likely |= column.has_word("choice", "outcomes", "answers", "labels", "categories")
            return is_likely and alike.sum() >= max(1, HALF * (lengths > 1).sum()), column.firmness("option")

        free = (column for column in self.columns if column.index not in held and not self._marks_the_outcome(column))
        best = max(free, key=fits, default=None)
        return best.index if best and fits(best)[0] else None

    def _fitted(self, name: str, columns: list[int], cells: Column, width: int) -> OptionSet | None:
        is_market = names_a_market(name) or not set(columns).isdisjoint(self.roles.columns.get("market", ()))
        forecast = np.arange(len(cells.codes)) // width
        for scale in dict.fromkeys([self.options.market_scale if is_market else self.options.scale, "auto"]):
            fit = best_fit(cells, "market" if is_market and not names_a_market(name) else name, forecast, scale)
            if fit.share >= HALF:
                return OptionSet(name, columns, fit.scale, fit.is_priced)
        return None

    def _by_role(self, sets: Sequence[OptionSet]) -> Spread | None:
        """Odds and prices are markets where there is a forecaster beside them. What the user names comes first."""
        own, priced = self.roles.columns.get("probability"), self.roles.columns.get("market")
        called = {name.casefold() for name in self.roles.market_forecasters}
        markets = [one for one in sets if one.name.casefold() in called or set(one.columns) & set(priced or ())]
        rest = [one for one in sets if one not in markets]
        if own is None:
            forecasters = [one for one in rest if not one.is_priced] or rest
        else:
            forecasters = [one for one in rest if set(one.columns) <= set(own)]
        if priced is None:
            markets = [one for one in rest if one.is_priced and one not in forecasters]
        return Spread(forecasters, [replace(one, is_priced=True) for one in markets]) if forecasters else None

    def _teams(self) -> list[int]:
        texts = [column for column in self.columns if column.content.is_text][:FEW_VALUES]
        pairs = (
            [one.index, other.index]
            for one in texts
            for other in texts
            if sides_between(one.name, other.name) < 0 < max(sides_between(one.name, "home 1"), 0)
        )
        return next(pairs, [])

    def _fixture(self) -> int | None:
        texts = (column for column in candidates(self.table) if column.content.is_text)
        return next((one.index for one in texts if one.content.share(lambda text: bool(teams_of(text))) >= HALF), None)


def _is_a_label(text: str) -> bool:
    return text[0].isalpha() and " " in text and len(items_of(text)) == 1


def _are_probabilities(pairs: list[tuple[str, str]]) -> bool:
    forms = [spelling(value)[0] for _, value in pairs]
    return Form.UNREADABLE not in forms and sum(form != Form.MISSING for form in forms) > 1
