"""A table's plan as its recipe: the scale of each column, the order of its dates, and what its outcomes mean."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.model.options import DateOrder, ReadOptions
from brierly.model.roles import RANGE_ROLES
from brierly.notation.dates import read_dates
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form
from brierly.reading.apply.dates import DATE_ROLES
from brierly.reading.apply.option_cells import OptionCells, cells_of, same_options
from brierly.reading.apply.outcomes import compared_with
from brierly.reading.apply.probabilities import scale_by_size
from brierly.reading.detect.options.numbering import Winners, detect_winners
from brierly.reading.detect.options.option_rows import fit_of, forecasts_in, names_winners
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.detect.outcomes import relation_to_picks, values_of_yes_and_no
from brierly.reading.detect.plans import Plan
from brierly.reading.detect.roles.known import RESERVED
from brierly.reading.detect.scales import detect_scale, point_out_the_scale
from brierly.reading.file_options import meanings_in
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import ColumnRecipe, OptionsRecipe, OutcomeRecipe, SetRecipe, TableRecipe
from brierly.reading.source import TYPED_LIST, Source

# Where this share of the cells is filled, an empty one is 0%. Otherwise each question has only some of the options.
_MIN_SHARE_FILLED_TO_READ_ZEROS = 0.75


@dataclass(frozen=True)
class Home:
    """The table in which a column really stands, and the options for that file."""

    table: Table
    name: str
    options: ReadOptions


class RecipeWriter:
    """Settles the values of one planned table. `homes` holds the columns that were borrowed from other tables."""

    def __init__(
        self, plan: Plan, source: Source, options: ReadOptions, homes: Mapping[int, Home], remarks: Remarks
    ) -> None:
        self._plan, self._source, self._options, self._homes, self._remarks = plan, source, options, homes, remarks
        self._table, self._roles = plan.table, plan.roles

    def recipe(self) -> TableRecipe:
        """Return the recipe of the table as it was planned, with the borrowed columns as if they were its own."""
        whole_rows = self._plan.whole_rows
        columns = tuple(self._columns())
        recipe = TableRecipe(
            made=self._plan.made,
            columns=columns,
            options=self._options_recipe(whole_rows) if whole_rows else None,
            outcomes=replace(self._outcomes(), means=meanings_in(self._outcome_options.means)),
            flip=self._options.flip and whole_rows is None and not self._plan.holds_ranges,
            count_once=self._options.count_once,
        )
        if self._plan.holds_ranges:
            from brierly.reading.detect.range_values import with_ranges  # Not needed for other tables.

            home = next((self._homes[at] for at in self._roles.columns["outcome"] if at in self._homes), None)
            return with_ranges(recipe, self._plan, self._options, home.table.sample.cells(home.name) if home else None)
        if ranges := self._source.range_columns:
            return replace(recipe, columns=(*columns, *ranges), outcomes=replace(recipe.outcomes, amounts=True))
        return recipe

    @cached_property
    def winners(self) -> Winners | None:
        """How the one column of outcomes names the options, where each row is a whole forecast."""
        found = self._plan.whole_rows
        if found is None or len(found.outcome) != 1:
            return None
        count, recipe = len(self._table.grid), found.recipe
        options = same_options(recipe.names, count) if recipe.names else self._cells.options
        return detect_winners(self._table, found, options, found.outcome[0])

    @cached_property
    def _cells(self) -> OptionCells:
        assert self._plan.whole_rows is not None
        return cells_of(self._table, self._plan.whole_rows.recipe)

    def _home(self, index: int) -> Home:
        return self._homes.get(index) or Home(self._table, self._table.names[index], self._options)

    @property
    def _outcome_options(self) -> ReadOptions:
        index = self._roles.one("outcome")
        return self._options if index is None else self._home(index).options

    def _columns(self) -> Iterator[ColumnRecipe]:
        of_sets: tuple[str, ...] = ("probability", "market", "option") if self._plan.whole_rows else ()
        of_sets += () if self._plan.holds_ranges else (*RANGE_ROLES, "level")
        numbers = {
            role: [self._numbers(role, index) for index in self._roles.columns.get(role, ())]
            for role in ("probability", "market")
            if role not in of_sets
        }
        for role, indexes in self._roles.columns.items():
            if role in numbers:
                yield from numbers[role]
            elif role != RESERVED and role not in of_sets:
                for index in indexes:
                    order = self._date_order(index) if role in DATE_ROLES else None
                    yield ColumnRecipe(name=self._table.names[index], role=role, date_order=order)

    def _numbers(self, role: str, index: int) -> ColumnRecipe:
        home, name = self._home(index), self._table.names[index]
        cells, is_priced = home.table.cells(home.name), False
        asked: str = home.options.market_scale if role == "market" else home.options.scale
        if self._plan.has_option_rows and not self._source.logs_updates:
            fit = fit_of(self._table, index, self._forecasts, self._options, role == "market")
            asked, is_priced = fit.scale, fit.is_priced
        found = detect_scale([cells], home.name, role, asked)
        if asked == "auto":
            point_out_the_scale(cells, home.table.grid.lines, found, self._remarks)
        own_outcome = self._roles.own_outcomes.get(index)
        return ColumnRecipe(
            **{**asdict(found), "name": name, "priced": is_priced},
            called=self._market_name(index) if role == "market" else None,
            own_outcome=None if own_outcome is None else self._table.names[own_outcome],
            small_percents=found.scale == "percent" and scale_by_size(cells) == "fraction",
        )

    @cached_property
    def _forecasts(self) -> Ints:
        return forecasts_in(self._table, self._roles)

    def _market_name(self, index: int) -> str | None:
        """Return "Market" for a column with no header, unless the table is joined to one that has its answers."""
        markets = list(self._roles.columns["market"])
        if self._table.has_header or self._table.form == TYPED_LIST or self._homes:
            return None
        return "Market" if len(markets) == 1 else f"Market {markets.index(index) + 1}"

    def _date_order(self, index: int) -> DateOrder | None:
        home = self._home(index)
        return detect_date_order(home.table, home.name, home.options)

    def _outcomes(self) -> OutcomeRecipe:
        found, options, index = self._plan.whole_rows, self._outcome_options, self._roles.one("outcome")
        if self._plan.holds_ranges:
            return OutcomeRecipe()
        if found is not None:
            has_marks = len(found.outcome) > 1 and not found.has_goals
            return OutcomeRecipe(says="winner", goals=found.has_goals, marks=found.recipe.names if has_marks else ())
        is_about_calls = "call" in (self._options.right_means, options.right_means)
        yes, pick = options.yes or self._roles.yes, self._roles.one("pick")
        if index is None:
            return OutcomeRecipe(
                says="call-was-right" if is_about_calls else "happened", yes=yes, others_no=options.others_no
            )
        cells, name = self._table.column(index), self._table.names[index]
        if pick is None and (comparison := compared_with(yes, self._table)):
            return replace(comparison, others_no=options.others_no)
        if pick is not None:
            return relation_to_picks(cells, name, self._table.column(pick), yes, options.others_no, self._remarks)
        is_by_rows = self._plan.has_option_rows
        if is_by_rows and not self._source.logs_updates and names_winners(self._table, self._roles, self._forecasts):
            return OutcomeRecipe(says="winner")
        rule = values_of_yes_and_no(cells, name, yes, options.others_no, self._remarks)
        return replace(rule, says="call-was-right") if is_about_calls and not is_by_rows else rule

    def _options_recipe(self, found: WholeRows) -> OptionsRecipe:
        recipe = replace(
            found.recipe, sets=tuple(self._with_its_scale(at, one) for at, one in enumerate(found.recipe.sets))
        )
        could_be_places = not found.is_match or recipe.numbering is not None
        numbering = self.winners.numbering if could_be_places and self.winners else None
        return replace(recipe, numbering=numbering, empty_is_not_offered=is_mostly_empty(self._table, recipe))

    def _with_its_scale(self, at: int, one: SetRecipe) -> SetRecipe:
        """A total of 100% has settled the scale, so the usual doubts about it are not raised."""
        assert self._plan.whole_rows is not None
        has_lists = not self._plan.whole_rows.recipe.names
        cells = [self._cells.values[at]] if has_lists else [self._table.cells(name) for name in one.columns]
        found = detect_scale(cells, one.name, one.role, one.scale)
        return replace(one, scale=found.scale, fractional_odds=found.fractional_odds, long_odds=found.long_odds)


def is_mostly_empty(table: Table, recipe: OptionsRecipe) -> bool:
    """Return whether the columns of the options are so often empty that each question has only some of them."""
    if not recipe.names:
        return False
    is_filled = np.zeros((len(table.grid), len(recipe.names)), np.bool_)
    for one in recipe.sets:
        for place, name in enumerate(one.columns):
            cells = table.cells(name)
            is_filled[:, place] |= (spell_column(cells)[0] != Form.MISSING).take(cells.codes)
    stated = int(is_filled.any(axis=1).sum())
    return bool(is_filled.sum() < _MIN_SHARE_FILLED_TO_READ_ZEROS * stated * len(recipe.names))


def detect_date_order(table: Table, name: str, options: ReadOptions) -> DateOrder | None:
    """Return the order of day and month that the user gave or the dates show, or None where nothing settles it."""
    return options.date_order or read_dates(table.cells(name)).evident_order
