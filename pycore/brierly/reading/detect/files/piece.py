"""One table among several, and what its columns would be taken for on their own."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from brierly.base.phrases import listing
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import Contents, ReadOptions
from brierly.model.roles import NO_COLUMN, RANGE_ROLES
from brierly.reading.detect.plans import Plan, plan_for
from brierly.reading.detect.roles import rules
from brierly.reading.detect.roles.known import known_roles
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.naming import without_affixes
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout
from brierly.reading.recipe.types import ColumnRecipe, MadeColumn, Melt, OutcomeRecipe, TableRecipe
from brierly.reading.source import Source
from brierly.reading.vocabulary.header_words import FIRM, LOOSE, MARKET_NAMES, name_parts

# The column that holds each row's file name, less its suffix.
FILE = "File"
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")
_MIN_SHARE_OF_NUMBERS = 0.5
_MIN_SHARE_OF_UNIX_TIMES = 0.5
_WORDS_FOR_OWN = ("my", "mine", "our")
_WORDS_FOR_EXPECTED = ("expected", "projected", "tip")


@dataclass(frozen=True)
class WinnerColumns:
    """Columns of goals or of marks that give a winner between them, and the winners, to be shown as one column."""

    names: tuple[str, ...]
    rule: OutcomeRecipe
    shown_as: str
    winners: Column


@dataclass(frozen=True, eq=False)
class Piece:
    """One table among several, or the tables of some `files` that are alike.

    `stem` is the first file's name without its suffix, and `options` are those for these files. `holds` is None until
    it is known what the table holds. The `source` has been reshaped already where `melt` or `answers_in_header` is set.
    `prices_of_yes` names the columns to read, in a table of prices that has a column for each side.
    """

    files: tuple[str, ...]
    stem: str
    layout: Layout
    source: Source
    options: ReadOptions
    holds: Contents | None = None
    melt: Melt | None = None
    answers_in_header: bool = False
    winner_columns: WinnerColumns | None = None
    prices_of_yes: tuple[str, ...] = ()
    # The start and the end that the names of alike files share.
    shared_in_names: tuple[str, str] = ("", "")

    @property
    def name(self) -> str:
        return listing(self.files)

    @cached_property
    def seen(self) -> Source:
        """The source as detection looks at it: with one column for winners that several columns give."""
        if (found := self.winner_columns) is None:
            return self.source
        table = self.source.table.with_columns({found.shown_as: found.winners})
        return Source(table, {"probability": [], "outcome": [len(table.names) - 1]})

    @property
    def table(self) -> Table:
        return self.seen.table

    @cached_property
    def file_column(self) -> MadeColumn:
        start, end = self.shared_in_names
        column = MadeColumn(name=self.table.unused_name(FILE), how="file-name", without_start=start, without_end=end)
        # A forecast hub names each file after its round and its model.
        return replace(column, undated=True) if self.plan.holds_ranges and self.holders("output_type") else column

    @property
    def bare_stem(self) -> str:
        return without_affixes(self.stem, *self.shared_in_names)

    def holding(self, holds: Contents) -> "Piece":
        """Return the piece as one that holds this, keeping what has been worked out about its columns."""
        known = replace(self, holds=holds)
        known.__dict__.update({name: value for name, value in self.__dict__.items() if name != "holds"})
        return known

    def bare_recipe(self) -> TableRecipe:
        """Return the recipe of the table's shape, with no column in any role."""
        # The list of a market gives its current prices, which no table of forecasts borrows as a column.
        is_a_list = self.source.is_a_download and self.holds == "answers"
        current = ColumnRecipe(name=self.source.platform or "", role="market", scale="fraction")
        return TableRecipe(
            files=self.files,
            made=self.source.made,
            columns=(current,) if is_a_list else (),
            holds=self.holds or "unused",
            platform=self.source.platform,
            layout=self.layout,
            melt=self.melt,
            answers_in_header=self.answers_in_header,
        )

    @cached_property
    def own_options(self) -> ReadOptions:
        """The options without the columns that the user named in another file."""
        held = {
            role: [name for name in given if name == NO_COLUMN or self.table.find(name) is not None]
            for role, given in self.options.columns.items()
        }
        is_here = all(self.table.find(pair.rpartition("=")[2]) is not None for pair in self.options.own_outcome)
        columns = {role: found for role, found in held.items() if found}
        return replace(self.options, columns=columns, own_outcome=self.options.own_outcome if is_here else ())

    @cached_property
    def plan(self) -> Plan:
        options = self.own_options
        if options.yes is not None and "outcome" in self.options.columns and "outcome" not in options.columns:
            # The user has named the outcomes and their yes, and no column here may stand in for them.
            options = replace(options, columns={**options.columns, "outcome": [NO_COLUMN]})
        return plan_for(self.seen, known_roles(self.seen, options), options, Remarks())

    @property
    def holds_only_odds(self) -> bool:
        """Whether it has sets of odds or prices on several options, with no forecaster beside them."""
        return self.plan.whole_rows is not None and self.plan.whole_rows.holds_only_odds

    @cached_property
    def columns(self) -> list[Candidate]:
        return rules.candidates(self.table)

    def holders(self, role: str) -> list[Candidate]:
        """Return its columns in this role, or the candidates where that is open."""
        roles = self.plan.roles
        offered = [name for choice in roles.open_choices if choice.option == role for name in choice.candidates]
        held = roles.columns.get(role, ())
        return [column for column in self.columns if column.index in held or column.name in offered]

    def is_sure_of(self, role: str) -> bool:
        """Return whether the role was given, or its header names it, or there is no header that could."""
        is_given = role in self.own_options.columns or role in self.seen.roles or self.seen.is_described
        if self.plan.holds_ranges and role in ("probability", "outcome"):
            return role == "probability" or bool(self.holders(role))
        return any(is_given or not self.table.has_header or column.suggests(role) for column in self.holders(role))

    @cached_property
    def probabilities(self) -> list[Candidate]:
        """Its columns of forecasts, which for ranges are their ends, their quantiles and their levels."""
        if self.plan.holds_ranges:
            return [column for role in (*RANGE_ROLES, "level") for column in self.holders(role)]
        if self.plan.whole_rows or self.source.range_columns:
            return self.holders("probability")
        found = [one for one in self.holders("probability") if one.content.prices >= _MIN_SHARE_OF_NUMBERS]
        return found if self.is_sure_of("probability") else [column for column in found if not _numbers_things(column)]

    @property
    def markets(self) -> list[Candidate]:
        """Its columns of prices. With no other probabilities beside it, a market was taken for the forecasts."""
        own = [column for column in self.holders("probability") if column.suggests("market") or self.holds_only_odds]
        return [*own, *self.holders("market")]

    @cached_property
    def outcomes(self) -> list[Candidate]:
        """Its columns of outcomes. Beside probabilities, two cities are none: the outcomes are in another file."""
        if "outcome" in self.options.columns and "outcome" not in self.own_options.columns and self.probabilities:
            return []
        is_plain = self.is_sure_of("outcome") or not self.probabilities
        found = [column for column in self.holders("outcome") if is_plain or column.content.is_only_outcomes]
        if "outcome" in self.own_options.columns or not self.probabilities or self.plan.holds_ranges:
            return found
        found = [column for column in found if not _may_be_a_call(column)]
        # On a form, "Rovers win" is a question over its probabilities.
        return [
            one
            for one in found
            if one.firmness("outcome") != LOOSE or one.content.outcomes >= one.content.probabilities
        ]

    @property
    def dates(self) -> list[Candidate]:
        """Its column of dates. A download's times are often Unix times, under a header such as `t`."""
        unix_times = (one for one in self.columns if one.content.share(_UNIX_TIME.fullmatch) > _MIN_SHARE_OF_UNIX_TIMES)
        return self.holders("date") or list(unix_times)[:1]

    @property
    def has_outcomes(self) -> bool:
        has_its_own = bool(self.plan.roles.own_outcomes or self.plan.roles.columns.get("hits"))
        return has_its_own or any(column.content.filled for column in self.outcomes)

    @property
    def has_plain_outcomes(self) -> bool:
        """Whether the user, the source or the header leaves no doubt that it says what happened."""
        if "outcome" in self.own_options.columns or "outcome" in self.seen.roles or not self.outcomes:
            return self.has_outcomes
        return self.has_outcomes and any(
            one.heading.says_only("outcome")
            or (one.firmness("outcome") == FIRM and (one.content.is_only_outcomes or not self.plan.is_yes_no))
            for one in self.outcomes
        )

    @property
    def is_named_as_a_market(self) -> bool:
        return names_prices(self.stem)


def names_prices(stem: str) -> bool:
    """Return whether a file's name is that of a market, or speaks of prices."""
    return not (MARKET_NAMES | {"price", "prices", "quotes"}).isdisjoint(name_parts(stem))


def _may_be_a_call(column: Candidate) -> bool:
    """Return whether the header says that the cells are what the forecaster expected, and not what happened."""
    is_own = column.has_word(*_WORDS_FOR_OWN) and column.firmness("outcome") < FIRM
    is_expected = column.suggests("probability", "pick") or column.has_word(*_WORDS_FOR_EXPECTED)
    return (is_own or is_expected) and not column.has_word("correct", "right", "actual")


def _numbers_things(column: Candidate) -> bool:
    return column.content.is_row_numbers or column.heading.is_derived or column.suggests("question")
