"""A table whose columns have roles, to its parts: every cell converted or given a problem."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Bools, Floats, Ints, renumber, tally
from brierly.model.column import Column
from brierly.model.options import ReadOptions, Scale
from brierly.model.parts import Dates, Forecasts, Parts, Questions, Status
from brierly.model.record import ByKind
from brierly.notation.outcome_words import RIGHT_OR_WRONG, Said, outcome_word
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.apply.dates import read_date_columns
from brierly.reading.apply.layout.decimal_commas import DECIMAL_COMMA_REMEDY
from brierly.reading.apply.outcomes import Outcomes, read_outcomes
from brierly.reading.apply.probabilities import read_probabilities
from brierly.reading.apply.weights import read_weights
from brierly.reading.assemble.forecasters import read_forecasters
from brierly.reading.assemble.picks import read_against_picks, unusable_picks
from brierly.reading.assemble.questions import are_own_answers, number_labels, number_questions, questions_by_date
from brierly.reading.assemble.rows import join
from brierly.reading.detect.roles.known import Roles
from brierly.reading.formats.table import Origins, Table, report_rows
from brierly.reading.thresholds import MOST_DENSE_PLACES
from brierly.reading.vocabulary.header_words import heading, means_being_right
from brierly.reading.vocabulary.status_words import read_statuses

_STATUS_OF = np.array([Status.SCORED, Status.SCORED, Status.UNRESOLVED, Status.VOID, Status.INVALID], np.int8)
_OUTCOME_OF = np.array([0, 1, np.nan, np.nan, np.nan])
_HEAVIEST = 1e100


class Own(NamedTuple):
    """One column of forecasts, on these rows."""

    rows: Ints | slice
    probability: Floats
    status: Ints


class ValueReader:
    """Reads a row as a forecast of yes or no. The readers of several options replace what differs."""

    def __init__(self, table: Table, roles: Roles, options: ReadOptions, remarks: Remarks) -> None:
        self.table, self.roles, self.options = table, roles, options
        self.remarks, self.lines = remarks, table.grid.lines
        self.scales: dict[int, str] = {}
        self.has_own_answers = False
        self.blanks = np.zeros(len(Status), np.intp)

    def rows(self, parts: Parts, remarks: Remarks) -> ByKind:
        """A row for each forecast, by kind of question."""
        return ByKind.of(YES_NO, join(parts))

    def as_read(self, forecasts: ByKind) -> tuple[Table, Ints | None, Column | None]:
        """The rows for other tables to meet, with the whole question and the option of each."""
        rows, count = forecasts.option_rows or forecasts.everything, len(self.lines)
        question = None if rows.whole_question is None else rows.whole_question[:count]
        return self.table, question, rows.option and rows.option.take(np.arange(count))

    @property
    def forecaster_columns(self) -> list[str]:
        return [self.table.names[index] for index in self.roles.columns["probability"]]

    def read(self) -> tuple[Parts, Parts | None]:
        """The parts, and the same under the other order of day and month where that is open."""
        self.table.report(self.table.broken.rows, self.table.broken.why, self.remarks)
        columns = self.roles.columns["probability"]
        first = self._own(columns[0])
        own = [first, *(self._sparse(self._own(index)) for index in columns[1:])]
        if self.options.flip:
            self.remarks.notice("flipped", "The probabilities were turned round, to the other side.")
        outcomes = self._outcomes(first.probability)
        status = _STATUS_OF.take(outcomes.meanings)
        status[~self.table.sound] = Status.INVALID
        if (picks := self._column("pick")) is not None:
            self._refuse_bad_picks(picks, first.probability, status)
        weight = self._weights(status)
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

        if len(own) > 1:
            filled = sum(tally(status[one.rows], len(Status)) for one in own)
            self.blanks = len(own) * tally(status, len(Status)) - filled
            self.blanks[Status.MISSING] += self.blanks[Status.SCORED]
            self.blanks[Status.SCORED] = 0

        def dated(dates: dict[str, Dates]) -> Parts:
            forecasts = self._forecasts(own, forecaster, weight, dates)
            return Parts(replace(questions, resolved=dates.get("resolution_date")), forecasts, prices)

        return dated(dates), dated(other_dates) if other_dates else None

    def _column(self, role: str) -> Column | None:
        return None if (index := self.roles.one(role)) is None else self.table.column(index)

    def _name(self, role: str) -> str:
        return self.table.names[self.roles.columns[role][0]]

    def _report(self, bad: Bools, index: int, noun: str, why: Callable[[int], str]) -> None:
        column = self.table.column(index)
        place = f" in {quoted(self.table.names[index])}" if self.table.has_header else ""
        rows = np.flatnonzero(bad & self.table.sound)
        self.table.report(rows, lambda row: f"The {noun} {quoted(column.at(row))}{place} {why(row)}", self.remarks)

    def _own(self, index: int) -> Own:
        probability, status = self._probabilities(index, "scale")
        return Own(slice(None), (1 - probability).round(15) if self.options.flip else probability, status)

    def _sparse(self, own: Own) -> Own:
        """A large sheet with a column for each forecaster is mostly empty, so only its filled cells are kept."""
        if len(self.lines) * len(self.roles.columns["probability"]) <= MOST_DENSE_PLACES:
            return own
        rows = np.flatnonzero(own.status != Status.MISSING)
        return Own(rows, own.probability[rows], own.status[rows])

    def _probabilities(self, index: int, scale_option: str) -> tuple[Floats, Ints]:
        """The probability and the status of each row."""
        column, scale = self.table.column(index), self._scale(index, scale_option)
        read = read_probabilities(column, self.table.names[index], self.lines, scale, scale_option, self.remarks)
        self.scales[index] = read.scale_in_words
        noun = "value" if scale_option == "scale" else "market price"
        self._report(read.invalid, index, noun, lambda row: why_not_a_probability(column.at(row), read.scale))
        status = np.zeros(len(self.lines), np.int8)
        status[np.isnan(read.values)] = Status.MISSING
        status[read.invalid] = Status.INVALID
        return read.values, status

    def _scale(self, index: int, option: str) -> Scale:
        return self.options.scale if option == "scale" else self.options.market_scale

    def _markets(self) -> dict[str, Floats]:
        columns = self.roles.columns.get("market", [])
        return {
            market_name(self.table, columns, index): self._probabilities(index, "market_scale")[0] for index in columns
        }

    def _outcomes(self, probability: Floats) -> Outcomes:
        if (column := self._column("outcome")) is None:
            return Outcomes(np.full(len(self.lines), Said.UNRESOLVED, np.int8), np.full(len(self.lines), -1))
        outcomes = self._said_in(column, probability)
        if (statuses := self._column("status")) is not None:
            outcomes = self._under_statuses(outcomes, read_statuses(statuses, self._name("status")))
        if (origins := self.table.origins) is not None:
            return self._report_at_origins(outcomes, column, origins, probability)
        self._report_outcomes(outcomes, probability)
        return outcomes

    def _said_in(self, column: Column, probability: Floats) -> Outcomes:
        name, picks, yes = self._name("outcome"), self._column("pick"), self.roles.yes
        if picks is not None:
            return read_against_picks(column, name, picks, self._name("pick"), yes, self.remarks)
        outcomes = read_outcomes(column, name, yes, self.options.others_no, self.remarks)
        return self._settle_rightness(outcomes, column, probability)

    def _report_outcomes(self, outcomes: Outcomes, probability: Floats) -> None:
        bad, index = outcomes.meanings == Said.UNREADABLE, self.roles.columns["outcome"][0]
        self._report(bad, index, "outcome", lambda row: self._why_no_outcome(row, outcomes, probability))

    def _why_no_outcome(self, row: int, outcomes: Outcomes, probability: Floats) -> str:
        cell = self.table.column(self.roles.columns["outcome"][0]).at(row)
        if self.table.separator == "comma" and not probability[row].any() and cell.isdigit():
            return f"is not yes or no. It looks like a decimal comma. {DECIMAL_COMMA_REMEDY}"
        return f"is not yes or no. {outcomes.remedy}"

    def _report_at_origins(self, outcomes: Outcomes, column: Column, origins: Origins, probability: Floats) -> Outcomes:
        """A bad answer is one problem, in the file that holds it, however many forecasts it costs."""
        meanings = np.where(origins.is_contradicted, Said.UNREADABLE, outcomes.meanings)
        rows = np.flatnonzero((meanings == Said.UNREADABLE) & self.table.sound)
        rows = rows[renumber(origins.file.codes[rows], origins.line[rows])[1]]

        def why(row: int) -> str:
            if origins.is_contradicted[row]:
                return "This answer contradicts another to the same question. Keep the one that is right."
            return f"The outcome {quoted(column.at(row))} {self._why_no_outcome(row, outcomes, probability)}"

        report_rows(rows, origins.line, origins.file, why, self.remarks)
        return replace(outcomes, meanings=meanings, events=np.where(origins.is_contradicted, -1, outcomes.events))

    def _says_if_right(self, column: Column) -> Bools:
        is_headed = means_being_right(self._name("outcome")) or self.options.right_means == "call"
        return column.where(lambda text: is_headed or _is_right_or_wrong(text))

    def _settle_rightness(self, outcomes: Outcomes, column: Column, probability: Floats) -> Outcomes:
        """Under 50%, "I was right" is the opposite of "it happened"."""
        judged = self._says_if_right(column)
        if not judged.any() or not (rows := judged & (outcomes.meanings <= Said.YES) & (probability < 0.5)).any():
            return outcomes
        if self.options.right_means == "call":
            meanings = np.where(rows, 1 - outcomes.meanings, outcomes.meanings)
            return replace(outcomes, meanings=meanings, events=np.where(rows, meanings, outcomes.events))
        # Confidence in one's own answer is for being right, however low it is.
        own, name = heading(self._name("probability")).words, heading(self._name("outcome")).words
        is_plain = bool(own & (name | {"confidence", "conf"})) or "success" in name
        if self.options.right_means is None and not (is_plain and not column.where(_is_right_or_wrong).any()):
            text = f"On {on_lines(self.lines[rows])} the forecast is under 50%. Does “right” mean that it happened?"
            answer = Answer("No, that my call was right", {"right_means": "call"})
            self.remarks.doubt("right-or-wrong", text, [answer], "Yes, it happened", is_notice=True)
        return outcomes

    def _under_statuses(self, outcomes: Outcomes, statuses: Ints) -> Outcomes:
        """A sheet that marks open questions in a column of its own often has 0 or FALSE as their outcome."""
        marked = statuses != Status.SCORED
        if (rows := marked & (outcomes.meanings <= Said.YES)).any():
            text = f"{quoted(self._name('status'))} marks a question as open or void, so its outcome was not scored"
            self.remarks.notice("marked-open", f"{text}, on {on_lines(self.lines[rows])}.")
        marked &= outcomes.meanings != Said.VOID
        meanings = np.where(statuses == Status.VOID, Said.VOID, Said.UNRESOLVED)
        return Outcomes(
            np.where(marked, meanings, outcomes.meanings), np.where(marked, -1, outcomes.events), outcomes.remedy
        )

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
            outcomes = self._column("outcome")
            if (
                forecaster
                and outcomes
                and are_own_answers(titles, forecaster, events, bool(self._says_if_right(outcomes).any()))
            ):
                self.has_own_answers = True
                text = f"{quoted(self._name('outcome'))} differs from forecaster to forecaster on one question"
                self.remarks.notice(
                    "own-answers", f"{text}, so it was read as whether each one’s own answer was right."
                )
                return number_labels(titles)
            splitters = [dates[role] for role in ("resolution_date", "date") if role in dates]
            return number_questions(titles, events, splitters, self.remarks)
        if forecaster is not None and "date" in dates:
            return questions_by_date(dates["date"], forecaster, events, self.remarks)
        return None

    def _forecasts(
        self, own: list[Own], forecaster: Column | None, weight: Floats | None, dates: dict[str, Dates]
    ) -> Forecasts:
        """With a column for each forecaster, each row holds several forecasts on one question."""
        first = Forecasts(
            probability=own[0].probability,
            status=own[0].status,
            line=self.lines,
            file=self.table.file,
            forecaster=forecaster,
            weight=weight,
            date=dates.get("date"),
            withdrawn=dates.get("withdrawn"),
        )
        if len(own) == 1:
            return first
        each = [np.arange(len(self.lines))[one.rows] for one in own]
        rows = np.concatenate(each)
        forecaster = Column.from_texts(self.forecaster_columns, np.arange(len(own)).repeat(list(map(len, each))))
        probability, status = (
            np.concatenate([one.probability for one in own]),
            np.concatenate([one.status for one in own]),
        )
        return replace(first.take(rows), question=rows, forecaster=forecaster, probability=probability, status=status)


def _is_right_or_wrong(text: str) -> bool:
    return outcome_word(text) in RIGHT_OR_WRONG


def market_name(table: Table, markets: Sequence[int], index: int) -> str:
    if table.has_header or table.settled:
        return table.names[index]
    return "Market" if len(markets) == 1 else f"Market {markets.index(index) + 1}"
