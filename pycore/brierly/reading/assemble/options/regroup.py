"""Rows of single options to whole forecasts: checked, scaled to 100%, and completed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base import limits
from brierly.base.numerals import percent, probability
from brierly.base.phrases import listing, on_lines, quoted
from brierly.base.remarks import MOST_PROBLEMS, Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber, tally, total, totals
from brierly.model.parts import Dates, Status
from brierly.model.record import ByKind, Rows, Slots
from brierly.reading.assemble.options.places import places_of
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.formats.table import report_rows
from brierly.reading.vocabulary.header_words import names_a_market
from brierly.scoring.margins import adds_up, without_margin

# A total nearer to 100% than this is not worth a word.
_NEGLIGIBLE = 0.0005
_MOST_MARGINS = 20


@dataclass(frozen=True, eq=False)
class OptionRows:
    """Rows with their options, and for each the whole `question` and the `forecast` that it is part of.

    `priced` names the columns of odds or prices. `name` is that of the column of probabilities, if there is but one.
    """

    rows: Rows
    question: Ints
    forecast: Ints
    is_choice: Bools
    priced: Sequence[str]
    name: str | None

    @property
    def option_counts(self) -> Ints:
        return self._distinct_options(np.ones(len(self.rows), np.bool_))

    @property
    def winners(self) -> Ints:
        return self._distinct_options(self.rows.outcome == 1)

    def _distinct_options(self, among: Bools) -> Ints:
        assert self.rows.option is not None
        question = self.question[among]
        firsts = renumber(question, self.rows.option.codes[among])[1]
        return tally(question[firsts], int(self.question.max()) + 1)[self.question]


def regroup(found: OptionRows, options: OptionRules, remarks: Remarks) -> tuple[Rows, ByKind | None]:
    """Every row as a yes/no forecast, clustered by its question, and the rows by kind."""
    given, chosen = found.rows, found.is_choice
    everything = replace(given, cluster=found.question if given.cluster is None else given.cluster)
    if not chosen.any():
        return everything, None
    forecast, firsts = renumber(found.forecast[chosen])
    scaler = _Scaler(given.take(chosen), forecast, firsts, options, remarks)
    rows = scaler.scaled(found)
    status = everything.status.copy()
    status[chosen] = np.where(rows.status == Status.INVALID, rows.status, status[chosen])
    assert rows.option is not None
    question = found.question[chosen]
    place, is_ordered = places_of(question, rows.option, options.ordered)
    slots = Slots(
        question=question,
        forecast=forecast,
        place=place,
        is_offered=np.ones(len(rows), np.bool_),
        is_ordered=is_ordered,
    )
    choices = _alike_within_forecasts(_completed(replace(rows, slots=slots)))
    return replace(everything, status=status), ByKind(everything.take(~chosen), choices, scaler.margins)


class _Scaler:
    def __init__(self, rows: Rows, forecast: Ints, firsts: Ints, options: OptionRules, remarks: Remarks) -> None:
        self._rows, self._forecast, self._firsts = rows, forecast, firsts
        self._options, self._remarks = options, remarks
        self.margins: dict[str, float] = {}

    def scaled(self, found: OptionRows) -> Rows:
        rows, forecast = self._rows, self._forecast
        stated = np.nan_to_num(rows.probability)
        sums, is_empty = totals(forecast, stated), np.bincount(forecast, ~np.isnan(rows.probability)) == 0
        # An empty cell beside others is 0%, and the total shows whether that was meant.
        status = highest(forecast, np.where(rows.status == Status.MISSING, np.int8(0), rows.status))
        status[is_empty] = np.maximum(status[is_empty], Status.MISSING)
        priced = self._priced(found)
        is_priced = np.any([np.zeros(len(sums), np.bool_), *priced.values()], axis=0)
        fits = adds_up(sums, is_priced)
        is_bad = ~fits & ~is_empty & (status != Status.INVALID)
        self._report(is_bad, rows.probability, sums, is_priced, None if found.name is None else "")
        status[is_bad] = Status.INVALID
        for name, own in priced.items():
            self._note_margin(name, sums[own & fits])
        if (is_off := fits & ~is_priced & (np.abs(sums - 1) > _NEGLIGIBLE)).any():
            where = on_lines(rows.line[self._firsts[is_off]])
            self._remarks.notice("scaled", f"A total within 2 points of 100% was scaled to 100%, on {where}.")
        values = without_margin(stated, forecast)
        if self._options.margin != "proportional":
            values = np.where(is_priced[forecast], without_margin(stated, forecast, self._options.margin), values)
        markets = {name: self._market(name, prices) for name, prices in rows.markets.items()}
        self._point_out_margins()
        values = np.where(fits[forecast], values, rows.probability)
        return replace(rows, probability=values, status=status[forecast], markets=markets)

    def _priced(self, found: OptionRows) -> dict[str, Bools]:
        """The forecasts of each bookmaker or market."""
        people = self._rows.forecaster
        if found.name in found.priced and people is None:
            return {str(found.name): np.ones(len(self._firsts), np.bool_)}
        if people is None:
            return {}
        named = {*found.priced, *map(str.casefold, self._options.market_forecasters)}
        return {
            name: people.codes[self._firsts] == code
            for code, name in enumerate(people.texts)
            if {name, name.casefold(), found.name} & named or names_a_market(name)
        }

    def _market(self, name: str, prices: Floats) -> Floats:
        """A forecast has a price only if each of its options has one."""
        stated, is_whole = np.nan_to_num(prices), np.bincount(self._forecast, np.isnan(prices)) == 0
        sums = totals(self._forecast, stated)
        fits = adds_up(sums, True) & is_whole
        self._report(is_whole & ~fits, prices, sums, np.ones(len(sums), np.bool_), name)
        self._note_margin(name, sums[fits])
        return np.where(fits[self._forecast], without_margin(stated, self._forecast, self._options.margin), np.nan)

    def _report(self, is_bad: Bools, values: Floats, sums: Floats, is_priced: Bools, name: str | None) -> None:
        """With no `name`, it is that of each forecast's forecaster."""
        rows, is_listed = self._rows, is_bad & (is_bad.cumsum() <= MOST_PROBLEMS)
        bad = np.flatnonzero(is_listed[self._forecast])

        def why(first: int) -> str:
            number = self._forecast[first]
            own = values[bad[self._forecast[bad] == number]]
            whose = rows.forecaster.at(first) if name is None and rows.forecaster else name
            shown = listing([probability(float(value)) for value in own[~np.isnan(own)]])
            whose = f" of {quoted(whose)}" if whose else ""
            start = f"The probabilities{whose} ({shown}) total {probability(sums[number])}"
            if is_priced[number]:
                return f"{start}, where one question’s odds must total 80% to 150%. Correct them, or leave them empty."
            return f"{start}, not 100%. Correct them, or add the option that is missing."

        report_rows(self._firsts[is_bad], rows.line, rows.file, why, self._remarks)

    def _note_margin(self, name: str, sums: Floats) -> None:
        if len(sums) and abs(margin := total(sums) / len(sums) - 1) > _NEGLIGIBLE:
            self.margins[name] = margin

    def _point_out_margins(self) -> None:
        if not self.margins:
            return
        each = listing(
            [f"{percent(size)} for {quoted(name)}" for name, size in self.margins.items()], most=_MOST_MARGINS
        )
        is_shin = self._options.margin == "shin"
        text = f"The odds lost their margin {'by Shin’s method' if is_shin else 'in proportion'}. It averaged {each}."
        answers = [] if is_shin else [Answer("Take more from long shots (Shin’s method)", {"margin": "shin"})]
        self._remarks.notice("margin", text, *answers)


def _completed(rows: Rows) -> Rows:
    """With a row of 0% for each option that a forecast leaves out and another on its question has."""
    slots = rows.slots
    assert slots is not None
    sizes, firsts = highest(slots.question, slots.place) + 1, renumber(slots.forecast)[1]
    wanted = sizes[slots.question[firsts]]
    if wanted.sum() == len(rows) and (tally(slots.forecast) == wanted).all():
        return rows
    limits.check_density(int(wanted.sum()), len(rows))
    starts, question_starts = wanted.cumsum() - wanted, sizes.cumsum() - sizes
    forecast = np.arange(len(wanted)).repeat(wanted)
    place = np.arange(len(forecast)) - starts[forecast]
    own, any_row = np.full(len(forecast), -1), np.zeros(int(sizes.sum()), np.intp)
    own[starts[slots.forecast] + slots.place] = np.arange(len(rows))
    any_row[question_starts[slots.question] + slots.place] = np.arange(len(rows))
    is_offered = own >= 0
    beside = np.where(is_offered, own, firsts[forecast])
    alike = rows.take(np.where(is_offered, own, any_row[question_starts[slots.question[beside]] + place]))
    whole = rows.take(beside)
    return replace(
        whole,
        probability=whole.probability * is_offered,
        markets={name: prices * is_offered for name, prices in whole.markets.items()},
        outcome=np.where(is_offered, whole.outcome, _left_to_happen(rows, slots, forecast, alike)),
        question=alike.question,
        option=alike.option,
        slots=replace(slots.take(beside), place=place, is_offered=is_offered),
    )


def _left_to_happen(rows: Rows, slots: Slots, forecast: Ints, alike: Rows) -> Floats:
    """An option that was left out happened if it did for others, and none of the forecast's own did."""
    return np.asarray((1 - np.bincount(slots.forecast, rows.outcome))[forecast] * (alike.outcome == 1))


def _alike_within_forecasts(rows: Rows) -> Rows:
    """So that no filter parts them, the options take the tags and weight of the first, and the latest date."""
    slots = rows.slots
    assert slots is not None
    heads = np.flatnonzero(rows.heads)
    head = np.empty(len(heads), np.intp)
    head[slots.forecast[heads]] = heads
    shared = replace(rows, markets={}, option=None, slots=None).take(head[slots.forecast])
    date = shared.date
    if date is not None and rows.date is not None:
        latest = np.full(len(head), np.nan)
        np.fmax.at(latest, slots.forecast, rows.date.seconds)
        date = Dates(latest[slots.forecast], date.whole_day)
    return replace(
        rows,
        date=date,
        weight=shared.weight,
        group=shared.group,
        cluster=shared.cluster,
        resolved=shared.resolved,
        withdrawn=shared.withdrawn,
    )
