"""A table whose columns have roles, to its parts: every cell converted or given a problem."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import MOST_PROBLEMS, Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.model.parts import Dates, Forecasts, Parts, Questions, Status
from brierly.notation.outcome_words import RIGHT_OR_WRONG, Said, outcome_word, said
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.columns.dates import read_date_columns
from brierly.reading.columns.forecasters import read_forecasters
from brierly.reading.columns.header_words import means_being_right
from brierly.reading.columns.outcomes import Outcomes, read_against_picks, read_outcomes, unusable_picks
from brierly.reading.columns.probabilities import read_probabilities
from brierly.reading.columns.questions import number_labels, number_questions, questions_by_date
from brierly.reading.columns.roles import Roles
from brierly.reading.columns.weights import read_weights
from brierly.reading.formats.decimal_commas import DECIMAL_COMMA_REMEDY
from brierly.reading.layout.table import Table
from brierly.reading.lists.typed_line import is_explicit
from brierly.reading.thresholds import FEW_VALUES

_STATUS_OF = np.array([Status.SCORED, Status.SCORED, Status.UNRESOLVED, Status.VOID, Status.INVALID], np.int8)
_OUTCOME_OF = np.array([0, 1, np.nan, np.nan, np.nan])
_HEAVIEST = 1e100


class ValueReader:
    def __init__(self, table: Table, roles: Roles, options: ReadOptions, remarks: Remarks) -> None:
        self.table, self.roles, self.options = table, roles, options
        self.remarks, self.lines = remarks, table.grid.lines
        self.scales: dict[int, str] = {}

    def read(self) -> tuple[Parts, Parts | None]:
        """The parts, and the same under the other order of day and month where that is open."""
        self._report_rows(self.table.broken.rows, self.table.broken.why)
        own = [self._probabilities(index, "scale") for index in self.roles.columns["probability"]]
        outcomes = self._outcomes(own[0][0])
        status = _STATUS_OF.take(outcomes.meanings)
        status[~self.table.sound] = Status.INVALID
        if (picks := self._column("pick")) is not None:
            self._refuse_bad_picks(picks, own[0][0], status)
        weight = self._weights(status)
        self._point_out_open_questions(status)
        self._point_out_doubtful_labels(own[0][0])
        dates, other_dates = read_date_columns(self.table, self.roles, self.options.date_order, self.remarks)
        forecaster, cluster = self._column("forecaster"), self._column("cluster")
        if forecaster is not None:
            forecaster = read_forecasters(forecaster, self.remarks)
        prices = self._markets()
        key = self._questions(outcomes.events, forecaster, dates)
        questions = Questions(
            outcome=_OUTCOME_OF.take(outcomes.meanings),
            status=status,
            key=np.arange(len(status)) if key is None and len(own) > 1 else key,
            title=self._column("title") or self._column("question"),
            cluster=None if cluster is None else number_labels(cluster),
            tags=self._column("group"),
        )

        def dated(dates: dict[str, Dates]) -> Parts:
            forecasts = self._forecasts(own, forecaster, weight, dates)
            return Parts(replace(questions, resolved=dates.get("resolution_date")), forecasts, prices)

        return dated(dates), dated(other_dates) if other_dates else None

    def _column(self, role: str) -> Column | None:
        return None if (index := self.roles.one(role)) is None else self.table.column(index)

    def _name(self, role: str) -> str:
        return self.table.names[self.roles.columns[role][0]]

    def _report_rows(self, rows: Ints, why: Callable[[int], str]) -> None:
        earliest = rows[:MOST_PROBLEMS].tolist()
        self.remarks.report(len(rows), ((int(self.lines[row]), why(row)) for row in earliest))

    def _report(self, bad: Bools, index: int, noun: str, why: Callable[[int], str]) -> None:
        column = self.table.column(index)
        place = f" in {quoted(self.table.names[index])}" if self.table.has_header else ""
        rows = np.flatnonzero(bad & self.table.sound)
        self._report_rows(rows, lambda row: f"The {noun} {quoted(column.at(row))}{place} {why(row)}")

    def _probabilities(self, index: int, scale_option: str) -> tuple[Floats, Ints]:
        """The probability and the status of each row."""
        column, scale = self.table.column(index), getattr(self.options, scale_option)
        read = read_probabilities(column, self.table.names[index], self.lines, scale, scale_option, self.remarks)
        self.scales[index] = read.scale_in_words
        noun = "value" if scale_option == "scale" else "market price"
        self._report(read.invalid, index, noun, lambda row: why_not_a_probability(column.at(row), read.scale))
        status = np.zeros(len(self.lines), np.int8)
        status[np.isnan(read.values)] = Status.MISSING
        status[read.invalid] = Status.INVALID
        return read.values, status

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
            judged = column.where(lambda text: outcome_word(text) in RIGHT_OR_WRONG or means_being_right(name))
            if judged.any():
                self._point_out_rightness(judged & (outcomes.meanings <= Said.YES) & (probability < 0.5))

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
        if index is None or self.roles.role_of(index) or (column := self.table.column(index)).size > FEW_VALUES:
            return
        is_open = column.where(lambda text: text and said(text) in (Said.NO, Said.UNRESOLVED))
        if (rows := is_open & (status == Status.SCORED)).any():
            text = f"{quoted(self.table.names[index])} marks a forecast as open, but its outcome was scored"
            remedy = "Leave the outcome empty until the question resolves."
            self.remarks.notice("marked-open", f"{text}, on {on_lines(self.lines[rows])}. {remedy}")

    def _point_out_doubtful_labels(self, probability: Floats) -> None:
        """`Rain 0.3, 1, 0` is read from the right as 100% and no, but may be 30% and yes beside a market at 0."""
        if self.table.has_header or (labels := self._column("question")) is None:
            return
        certain = np.flatnonzero((probability == 0) | (probability == 1))
        rows = certain[labels.take(certain).where(lambda text: is_explicit(text.rpartition(" ")[2]))]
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

    def _questions(self, events: Ints, forecaster: Column | None, dates: dict[str, Dates]) -> Ints | None:
        if (titles := self._column("question")) is not None:
            splitters = [dates[role] for role in ("resolution_date", "date") if role in dates]
            return number_questions(titles, events, splitters, self.remarks)
        if forecaster is not None and "date" in dates:
            return questions_by_date(dates["date"], forecaster, events, self.remarks)
        return None

    def _forecasts(
        self, own: list[tuple[Floats, Ints]], forecaster: Column | None, weight: Floats | None, dates: dict[str, Dates]
    ) -> Forecasts:
        """With a column for each forecaster, each row holds several forecasts on one question."""
        first = Forecasts(
            probability=own[0][0],
            status=own[0][1],
            line=self.lines,
            forecaster=forecaster,
            weight=weight,
            date=dates.get("date"),
            withdrawn=dates.get("withdrawn"),
        )
        if len(own) == 1:
            return first
        rows = np.tile(np.arange(len(self.lines)), len(own))
        people = [self.table.names[index] for index in self.roles.columns["probability"]]
        forecaster = Column.from_texts(people, np.arange(len(own)).repeat(len(self.lines)))
        probability, status = map(np.concatenate, zip(*own, strict=True))
        return replace(first.take(rows), question=rows, forecaster=forecaster, probability=probability, status=status)


def market_name(table: Table, markets: Sequence[int], index: int) -> str:
    if table.has_header:
        return table.names[index]
    return "Market" if len(markets) == 1 else f"Market {markets.index(index) + 1}"
