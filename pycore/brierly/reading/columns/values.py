"""A table whose columns have roles, to forecasts: every cell converted or given a problem."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from brierly.base.phrases import names, on_lines, quoted
from brierly.base.remarks import Offer
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.options import DateOrder, ReadOptions
from brierly.model.record import Dates, Forecasts, Status
from brierly.notation.dates import read_dates
from brierly.notation.outcome_words import RIGHT_OR_WRONG, Said, outcome_word, said
from brierly.notation.spellings import Form, spelling
from brierly.reading.columns.forecasters import read_forecasters
from brierly.reading.columns.header_words import means_being_right
from brierly.reading.columns.outcomes import Outcomes, read_against_picks, read_outcomes, unusable_picks
from brierly.reading.columns.probabilities import read_probabilities, why_not_a_probability
from brierly.reading.columns.questions import number_labels, number_questions, questions_by_date
from brierly.reading.columns.roles import Roles
from brierly.reading.columns.weights import read_weights
from brierly.reading.formats.decimal_commas import DECIMAL_COMMA_REMEDY
from brierly.reading.layout.table import Table
from brierly.reading.lists.typed_line import is_explicit

_STATUS_OF = np.array([Status.SCORED, Status.SCORED, Status.UNRESOLVED, Status.VOID, Status.INVALID], np.int8)
_OUTCOME_OF = np.array([0, 1, np.nan, np.nan, np.nan])
_DATE_ROLES = ("date", "resolution_date", "withdrawn")
_HEAVIEST = 1e100


class ValueReader:
    def __init__(self, table: Table, roles: Roles, options: ReadOptions) -> None:
        self.table, self.roles, self.options = table, roles, options
        self.remarks, self.lines = table.remarks, table.grid.lines
        self.scales: dict[int, str] = {}
        self.sound = np.ones(len(self.lines), np.bool_)
        self.sound[table.broken] = False

    def read(self) -> tuple[Forecasts, Forecasts | None]:
        """The forecasts, and the same under the other order of day and month where that is open."""
        self.remarks.report(self.table.broken, self.lines, self.table.why_broken)
        own = [self._probabilities(index, "scale") for index in self.roles.columns["probability"]]
        outcomes = self._outcomes(own[0][0])
        status = _STATUS_OF.take(outcomes.meanings)
        status[~self.sound] = Status.INVALID
        if (picks := self._column("pick")) is not None:
            self._refuse_bad_picks(picks, own[0][0], status)
        weight = self._weights(status)
        self._point_out_open_questions(status)
        self._point_out_doubtful_labels(own[0][0])
        dates, other_dates = self._dates()
        forecaster = self._column("forecaster")
        if forecaster is not None:
            forecaster = read_forecasters(forecaster, self.remarks)
        cluster = self._column("cluster")
        by_row = Forecasts(
            probability=own[0][0],
            outcome=_OUTCOME_OF.take(outcomes.meanings),
            status=status,
            line=self.lines,
            markets=self._markets(),
            weight=weight,
            forecaster=forecaster,
            question=self._questions(outcomes.events, forecaster, dates),
            title=self._column("title") or self._column("question"),
            cluster=None if cluster is None else number_labels(cluster),
            group=self._column("group"),
        )
        forecasts = self._one_entry_a_forecast(_dated(by_row, dates), own)
        return forecasts, self._one_entry_a_forecast(_dated(by_row, other_dates), own) if other_dates else None

    def _column(self, role: str) -> Column | None:
        return None if (index := self.roles.one(role)) is None else self.table.column(index)

    def _name(self, role: str) -> str:
        return self.table.names[self.roles.columns[role][0]]

    def _report(self, bad: Bools, index: int, noun: str, why: Callable[[int], str]) -> None:
        column = self.table.column(index)
        place = f" in {quoted(self.table.names[index])}" if self.table.has_header else ""
        rows = np.flatnonzero(bad & self.sound)
        self.remarks.report(rows, self.lines, lambda row: f"The {noun} {quoted(column.at(row))}{place} {why(row)}")

    def _probabilities(self, index: int, scale_option: str) -> tuple[Floats, Bools]:
        column, scale = self.table.column(index), getattr(self.options, scale_option)
        read = read_probabilities(column, self.table.names[index], self.lines, scale, scale_option, self.remarks)
        self.scales[index] = read.scale_in_words
        noun = "value" if scale_option == "scale" else "market price"
        self._report(read.invalid, index, noun, lambda row: why_not_a_probability(column.at(row), read.scale))
        return read.values, read.invalid

    def _markets(self) -> dict[str, Floats]:
        columns = self.roles.columns.get("market", [])
        return {
            market_name(self.table, columns, index): self._probabilities(index, "market_scale")[0] for index in columns
        }

    def _outcomes(self, probability: Floats) -> Outcomes:
        index, picks = self.roles.columns["outcome"][0], self._column("pick")
        column, name = self.table.column(index), self._name("outcome")
        if picks is not None:
            outcomes = read_against_picks(column, name, picks, self._name("pick"), self.options.yes, self.remarks)
        else:
            outcomes = read_outcomes(column, name, self.options.yes, self.remarks)
            judged = np.array([outcome_word(text) in RIGHT_OR_WRONG for text in column.texts], np.bool_)
            if judged.any() or means_being_right(name):
                about_rightness = judged.take(column.codes) | means_being_right(name)
                self._point_out_rightness(about_rightness & (outcomes.meanings <= Said.YES) & (probability < 0.5))

        def why(row: int) -> str:
            if self.table.separator == "comma" and probability[row] == 0 and column.at(row).isdigit():
                return f"is not yes or no. It looks like a decimal comma. {DECIMAL_COMMA_REMEDY}"
            return f"is not yes or no. {outcomes.remedy}"

        self._report(outcomes.meanings == Said.UNREADABLE, index, "outcome", why)
        return outcomes

    def _point_out_rightness(self, rows: Bools) -> None:
        if rows.any():
            text = (
                "“Right” was read as “it happened” and “wrong” as “it did not”. "
                f"Under 50%, on {on_lines(self.lines[rows])}, that is the opposite of “I was right”: "
                "write yes or no there to be sure."
            )
            self.remarks.notice("right-or-wrong", text)

    def _point_out_open_questions(self, status: Ints) -> None:
        """A sheet that marks open questions in a column of its own often has 0 or FALSE as their outcome."""
        index = self.table.find("status", "resolved", "resolved?", "is_resolved")
        if index is None or self.roles.role_of(index) or (column := self.table.column(index)).size > 20:
            return
        is_open = np.array([text != "" and said(text) in (Said.NO, Said.UNRESOLVED) for text in column.texts], np.bool_)
        if (rows := is_open.take(column.codes) & (status == Status.SCORED)).any():
            text = f"{quoted(self.table.names[index])} marks a forecast as open, but its outcome was scored"
            remedy = "Leave the outcome empty until the question resolves."
            self.remarks.notice("marked-open", f"{text}, on {on_lines(self.lines[rows])}. {remedy}")

    def _point_out_doubtful_labels(self, probability: Floats) -> None:
        """`Rain 0.3, 1, 0` is read from the right as 100% and no, but may be 30% and yes beside a market at 0."""
        if self.table.has_header or (labels := self._column("question")) is None:
            return
        certain = np.flatnonzero((probability == 0) | (probability == 1))
        labels = labels.take(certain)
        rows = certain[
            np.array([is_explicit(text.rpartition(" ")[2]) for text in labels.texts], np.bool_)[labels.codes]
        ]
        if len(rows):
            text = "A label ends in a probability, but the 0 or 1 after it was read as the forecast"
            remedy = "If that is wrong, put a comma after the label."
            self.remarks.notice("doubtful-label", f"{text}, on {on_lines(self.lines[rows])}. {remedy}")

    def _refuse_bad_picks(self, picks: Column, probability: Floats, status: Ints) -> None:
        bad = np.zeros(len(status), np.bool_)
        bad[unusable_picks(picks)] = True
        bad &= ~np.isnan(probability)
        status[bad] = Status.INVALID
        remedy = "does not say what the probability is for. Write it as the outcomes are written."
        self._report(bad, self.roles.columns["pick"][0], "pick", lambda _row: remedy)

    def _weights(self, status: Ints) -> Floats | None:
        if (column := self._column("weight")) is None:
            return None
        weights = read_weights(column, self.table.separator == "semicolon", self.remarks)
        usable = (weights == 0) | ((weights >= 1 / _HEAVIEST) & (weights <= _HEAVIEST))
        bad = ~usable & ((status == Status.SCORED) | ~column.blank)
        status[bad] = Status.INVALID
        remedy = "cannot be used. Write a number, 0 or more."
        self._report(bad, self.roles.columns["weight"][0], "weight", lambda _row: remedy)
        self.remarks.notice("weights", f"Every figure is weighted by {quoted(self._name('weight'))}.")
        return weights

    def _dates(self) -> tuple[dict[str, Dates], dict[str, Dates]]:
        """Each column's own dates settle its order of day and month; failing that, another column's do."""
        cells = {role: column for role in _DATE_ROLES if (column := self._column(role)) is not None}
        columns = {role: read_dates(column) for role, column in cells.items()}
        evident = {role: self.options.date_order or column.evident_order for role, column in columns.items()}
        known = next(filter(None, evident.values()), None)
        unsettled = [role for role, column in columns.items() if not known and column.depends_on_order]
        guess: DateOrder = known or "dmy"
        if unsettled:
            # The likelier order is the one that keeps the dates close together.
            spans = {order: _span(columns[unsettled[0]].under(order)) for order in ("dmy", "mdy")}
            guess = "mdy" if spans["mdy"] < spans["dmy"] else "dmy"
        other: DateOrder = "dmy" if guess == "mdy" else "mdy"
        dates = {role: column.under(evident[role] or guess) for role, column in columns.items()}
        if unsettled:
            first = {"dmy": "day", "mdy": "month"}
            text = (
                f"Dates in {names([self._name(role) for role in unsettled])} were read with the {first[guess]} first."
            )
            offer = Offer(f"Put the {first[other]} first", "date_order", other)
            self.remarks.notice("date-order", f"{text} The score is the same either way.", offer)
        for role, column in cells.items():
            self._point_out_bad_dates(column, self._name(role), dates[role])
        return dates, {role: column.under(other) for role, column in columns.items()} if unsettled else {}

    def _point_out_bad_dates(self, column: Column, name: str, dates: Dates) -> None:
        unknown = np.flatnonzero(np.isnan(dates.seconds) & self.sound)
        cells = column.take(unknown)
        bad = unknown[np.array([spelling(text)[0] != Form.MISSING for text in cells.texts], np.bool_)[cells.codes]]
        if len(bad):
            text = f"{quoted(column.at(int(bad[0])))} in {quoted(name)} is not a date, so there is none on"
            self.remarks.notice("bad-date", f"{text} {on_lines(self.lines[bad])}. Write dates like 2026-03-01.")

    def _questions(self, events: Ints, forecaster: Column | None, dates: dict[str, Dates]) -> Ints | None:
        if (titles := self._column("question")) is not None:
            splitters = [dates[role] for role in ("resolution_date", "date") if role in dates]
            return number_questions(titles, events, splitters, self.remarks)
        if forecaster is not None and "date" in dates:
            return questions_by_date(dates["date"], forecaster, events, self.remarks)
        return None

    def _one_entry_a_forecast(self, by_row: Forecasts, own: list[tuple[Floats, Bools]]) -> Forecasts:
        """With a column for each forecaster, each row holds several forecasts on one question."""
        probability, invalid = own[0]
        forecasts = by_row
        if len(own) > 1:
            rows = np.arange(len(by_row))
            question = rows if by_row.question is None else by_row.question
            forecasts = replace(by_row, question=question).take(np.tile(rows, len(own)))
            people = [self.table.names[index] for index in self.roles.columns["probability"]]
            probability, invalid = np.concatenate([p for p, _ in own]), np.concatenate([bad for _, bad in own])
            forecasts = replace(forecasts, forecaster=Column.from_texts(people, np.arange(len(own)).repeat(len(rows))))
        status = np.maximum(forecasts.status, np.isnan(probability) * np.int8(Status.MISSING))
        status[invalid] = Status.INVALID
        return replace(forecasts, probability=probability, status=status)


def market_name(table: Table, markets: list[int], index: int) -> str:
    if table.has_header:
        return table.names[index]
    return "Market" if len(markets) == 1 else f"Market {markets.index(index) + 1}"


def _dated(forecasts: Forecasts, dates: dict[str, Dates]) -> Forecasts:
    return replace(
        forecasts, date=dates.get("date"), resolved=dates.get("resolution_date"), withdrawn=dates.get("withdrawn")
    )


def _span(dates: Dates) -> float:
    return float(np.nanmax(dates.seconds) - np.nanmin(dates.seconds))
