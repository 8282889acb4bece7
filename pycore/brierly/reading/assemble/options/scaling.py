"""A forecast over several options, or a set of odds, is checked to add up and is then scaled to exactly 100%."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.numerals import percent, probability
from brierly.base.phrases import listing, on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, row_totals, total
from brierly.model.parts import Status
from brierly.model.record import Rows
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.formats.table import report_rows
from brierly.reading.vocabulary.header_words import names_a_market
from brierly.scoring.margins import adds_up, without_margin

# A total nearer to 100% than this is not worth a word.
_NEGLIGIBLE = 0.0005
_MOST_MARGINS_NAMED = 20


class Scaler:
    """A scaler works on rows whose probabilities and prices have the shape (N, K), and are 0 where nothing is offered.

    `margins` collects the mean margin that each bookmaker's odds lost.
    """

    def __init__(self, rows: Rows, rules: OptionRules, remarks: Remarks) -> None:
        assert rows.options is not None
        self._rows, self._offered = rows, rows.options.offered
        self._rules, self._remarks = rules, remarks
        self.margins: dict[str, float] = {}

    def scaled(self, priced: Sequence[str], name: str | None) -> Rows:
        """Return the rows scaled, those that do not add up marked invalid. The arguments are as in `OptionMatrix`."""
        rows = self._rows
        # An empty cell beside others is 0%, and the total shows whether that was meant.
        stated = np.nan_to_num(rows.probability)
        sums = row_totals(stated)
        is_empty = ~(self._offered & ~np.isnan(rows.probability)).any(axis=1)
        status = np.where(rows.status == Status.MISSING, np.int8(Status.SCORED), rows.status)
        status[is_empty] = np.maximum(status[is_empty], Status.MISSING)

        bookmakers = self._bookmakers(priced, name)
        is_priced = np.zeros(len(rows), np.bool_)
        for is_theirs in bookmakers.values():
            is_priced |= is_theirs
        fits = adds_up(sums, is_priced)
        is_bad = ~fits & ~is_empty & (status != Status.INVALID)
        self._report(is_bad, rows.probability, sums, is_priced, None if name is None else "")
        status[is_bad] = Status.INVALID
        for bookmaker, is_theirs in bookmakers.items():
            self._note_margin(bookmaker, sums[is_theirs & fits])
        if (is_off := fits & ~is_priced & (np.abs(sums - 1) > _NEGLIGIBLE)).any():
            where = on_lines(rows.line[is_off])
            self._remarks.notice("scaled", f"A total within 2 points of 100% was scaled to 100%, on {where}.")

        values = without_margin(stated)
        if self._rules.margin != "proportional":
            values[is_priced] = without_margin(stated[is_priced], self._rules.margin)
        values[~fits] = rows.probability[~fits]
        markets = {market: self._scaled_prices(market, prices) for market, prices in rows.markets.items()}
        self._point_out_margins()
        return replace(rows, probability=values, status=status, markets=markets)

    def _bookmakers(self, priced: Sequence[str], name: str | None) -> dict[str, Bools]:
        """Return the rows of each forecaster that is a bookmaker or a market."""
        people = self._rows.forecaster
        if people is None:
            return {name: np.ones(len(self._rows), np.bool_)} if name is not None and name in priced else {}
        named = {*priced, *map(str.casefold, self._rules.market_forecasters)}
        return {
            person: people.codes == code
            for code, person in enumerate(people.texts)
            if {person, person.casefold(), name} & named or names_a_market(person)
        }

    def _scaled_prices(self, market: str, prices: Floats) -> Floats:
        """Return a market's prices without their margin. A row is NaN unless each option has one and they add up."""
        stated, is_whole = np.nan_to_num(prices), ~np.isnan(prices).any(axis=1)
        sums = row_totals(stated)
        fits = adds_up(sums, True) & is_whole
        self._report(is_whole & ~fits, prices, sums, np.ones(len(sums), np.bool_), market)
        self._note_margin(market, sums[fits])
        return np.where(fits[:, None], without_margin(stated, self._rules.margin), np.nan)

    def _report(self, is_bad: Bools, values: Floats, sums: Floats, is_priced: Bools, name: str | None) -> None:
        """Report the rows that do not add up, as those of `name`, or if that is None of each row's forecaster."""
        rows = self._rows

        def why(row: int) -> str:
            own = values[row, self._offered[row]]
            shown = listing([probability(float(value)) for value in own[~np.isnan(own)]])
            owner = rows.forecaster.at(row) if name is None and rows.forecaster else name
            whose = f" of {quoted(owner)}" if owner else ""
            start = f"The probabilities{whose} ({shown}) total {probability(sums[row])}"
            if is_priced[row]:
                return f"{start}, where one question’s odds must total 80% to 150%. Correct them, or leave them empty."
            return f"{start}, not 100%. Correct them, or add the option that is missing."

        report_rows(np.flatnonzero(is_bad), rows.line, rows.file, why, self._remarks)

    def _note_margin(self, name: str, sums: Floats) -> None:
        if len(sums) and abs(margin := total(sums) / len(sums) - 1) > _NEGLIGIBLE:
            self.margins[name] = margin

    def _point_out_margins(self) -> None:
        if not self.margins:
            return
        margins = [f"{percent(size)} for {quoted(name)}" for name, size in self.margins.items()]
        each = listing(margins, most=_MOST_MARGINS_NAMED)
        is_shin = self._rules.margin == "shin"
        how = " by Shin’s method" if is_shin else ""
        text = f"The odds were scaled{how} to add up to 100%. The bookmaker’s margin, or cut, averaged {each}."
        answers = [] if is_shin else [Answer("Take more from long shots (Shin’s method)", {"margin": "shin"})]
        self._remarks.notice("margin", text, *answers, is_routine=min(self.margins.values()) > 0)
