"""One table among several, and what its columns would be taken for on their own."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from brierly.base.remarks import Remarks
from brierly.model.options import Kind, ReadOptions
from brierly.model.roles import NO_COLUMN
from brierly.reading.detect.plans import Plan, plan_for
from brierly.reading.detect.roles import rules
from brierly.reading.detect.roles.known import Roles, with_options
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.source import Source
from brierly.reading.thresholds import HALF
from brierly.reading.vocabulary.header_words import LOOSE, MARKET_NAMES, name_parts

_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")


@dataclass(frozen=True, eq=False)
class Piece:
    """One table among several. `stem` is its name without the suffix, and stands in for what the table lacks."""

    name: str
    stem: str
    source: Source
    options: ReadOptions
    kind: Kind | None = None

    @property
    def table(self) -> Table:
        return self.source.table

    @cached_property
    def own_options(self) -> ReadOptions:
        """A column that the user names may be in another of the files."""
        held = {
            role: [name for name in given if name == NO_COLUMN or self.table.find(name) is not None]
            for role, given in self.options.columns.items()
        }
        return replace(self.options, columns={role: found for role, found in held.items() if found})

    @cached_property
    def plan(self) -> Plan:
        return plan_for(
            self.source, with_options(self.table, self.source.roles, self.own_options), self.own_options, Remarks()
        )

    @property
    def roles(self) -> Roles:
        return self.plan.roles_as_shown

    @property
    def holds_only_odds(self) -> bool:
        """Sets of odds or prices on several options, with no forecaster beside them."""
        return self.plan.spread is not None and all(one.is_priced for one in self.plan.spread.sets)

    @cached_property
    def columns(self) -> list[Candidate]:
        return rules.candidates(self.table)

    def holders(self, role: str) -> list[Candidate]:
        """Its columns in this role, or the candidates where that is open."""
        offered = [name for choice in self.roles.open_choices if choice.option == role for name in choice.candidates]
        held = self.roles.columns.get(role, ())
        return [column for column in self.columns if column.index in held or column.name in offered]

    def is_sure_of(self, role: str) -> bool:
        is_given = role in self.own_options.columns or role in self.source.roles.columns or role in self.table.settled
        return any(is_given or not self.table.has_header or column.suggests(role) for column in self.holders(role))

    @property
    def probabilities(self) -> list[Candidate]:
        if self.plan.spread:
            return self.holders("probability")
        found = [column for column in self.holders("probability") if column.content.prices >= HALF]
        return found if self.is_sure_of("probability") else [column for column in found if not _numbers_things(column)]

    @property
    def markets(self) -> list[Candidate]:
        """With no other probabilities beside it, a market's column will have been taken for the forecasts."""
        return [
            *(column for column in self.holders("probability") if column.suggests("market") or self.holds_only_odds),
            *self.holders("market"),
        ]

    @property
    def outcomes(self) -> list[Candidate]:
        """Beside probabilities, a column of two cities is no outcome: the outcomes are in another file."""
        is_plain = self.is_sure_of("outcome") or not self.probabilities
        found = [column for column in self.holders("outcome") if is_plain or column.content.is_only_outcomes]
        if "outcome" in self.own_options.columns or not self.probabilities:
            return found
        # On a form, "Rovers win" is a question over its probabilities.
        return [
            one
            for one in found
            if one.firmness("outcome") != LOOSE or one.content.outcomes >= one.content.probabilities
        ]

    @property
    def dates(self) -> list[Candidate]:
        """A download's times are often Unix times, under a header such as `t`."""
        return (
            self.holders("date")
            or [column for column in self.columns if column.content.share(_UNIX_TIME.fullmatch) > HALF][:1]
        )

    @property
    def has_outcomes(self) -> bool:
        return any(column.content.filled for column in self.outcomes)

    @property
    def has_a_market_s_name(self) -> bool:
        return not (MARKET_NAMES | {"price", "prices", "quotes"}).isdisjoint(name_parts(self.stem))


def _numbers_things(column: Candidate) -> bool:
    return column.content.is_row_numbers or column.heading.is_derived or column.suggests("question")
