"""The table by question has every source side by side, in the order that the reader chose."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from brierly.analysis.by_question import Source
from brierly.analysis.name_order import alphabetical
from brierly.analysis.report import Analysis
from brierly.analysis.scores import Scores
from brierly.analysis.sentences import baseline_name, person_in_words
from brierly.base.numerals import ABSENT, fixed, percent, signed
from brierly.base.phrases import counted, listing, quoted
from brierly.model.arrays import Floats, Ints
from brierly.notation.dates import iso_day
from brierly.views.tables import TextTable
from brierly.views.view import View

TITLE = "Question by question"
MOST_COPIED, MOST_IN_A_POST = 10_000, 300
FORECASTERS_IN_SIGHT, FORECASTERS_COPIED = 8, 50
_FIRST_ROWS, _MOST_ROWS = 10, 1000
_MOST_MARKETS_COMPARED = 3
_MOST_EXTREMES = 3
_PART_OF_A_CALL = re.compile(r"[0-9,]+\.")
_WHOLE_PERCENT = re.compile(r"^([0-9]+)%")


@dataclass(frozen=True, eq=False)
class TableColumn:
    """`key` names a column in `View.sort`. `values` gives what it is sorted by (Q,), and `cell` one question's text."""

    key: str
    heading: str
    values: Callable[[], Floats | None]
    cell: Callable[[int], str]
    holds: Literal["words", "numbers"] = "numbers"
    source: Source | None = None


@dataclass(frozen=True, eq=False)
class Page:
    """These are the first rows of the table. `wrong_calls` holds the row and the column of each."""

    table: TextTable
    wrong_calls: set[tuple[int, int]]


class QuestionTable:
    """The columns are those of the leaderboard's first forecasters, and of every market."""

    def __init__(self, analysis: Analysis, view: View, most_forecasters: int = FORECASTERS_IN_SIGHT) -> None:
        self._analysis, self._view, self._questions = analysis, view, analysis.by_question
        self._entrants = view.entrants(analysis, most_forecasters)[:most_forecasters] if analysis.has_rivals else []
        self.count = self._questions.count

    @cached_property
    def columns(self) -> list[TableColumn]:
        analysis, questions = self._analysis, self._questions
        columns = [TableColumn("question", self._name_heading, lambda: None, self._name, "words")]
        if self._is_side_by_side:
            columns += [self._of(questions.forecaster(one.standing["name"]), "forecaster") for one in self._entrants]
        else:
            columns += [self._of_forecasters()] if analysis.is_pool else []
            columns.append(self._of(replace(questions.forecaster(None), name=self._own_name), "forecaster"))
        priced = [one for one in analysis.scores.markets if one["n"]]
        for one in priced:
            columns.append(self._of(questions.market(one["name"]), "market", baseline_name(one, "Market")))
        columns.append(TableColumn("result", "Result", self._result_order, self._result, "words"))
        if not self._is_side_by_side:
            compared = analysis.scores.main_markets[:_MOST_MARKETS_COMPARED]
            columns += [self._of_leads(one["name"], baseline_name(one, "market")) for one in compared if one["n"]]
        return columns + self._of_dates()

    @property
    def _is_side_by_side(self) -> bool:
        """This is true if several forecasters have a column each. Without known questions they share no row."""
        return self._analysis.has_rivals and self._analysis.scored.question is not None

    @property
    def _own_name(self) -> str:
        return self._analysis.scores.name or "Forecast"

    @property
    def _name_heading(self) -> str:
        return "Question" if self._analysis.scored.title else "Line"

    def _name(self, question: int) -> str:
        row = int(self._questions.latest[question])
        line = self._analysis.scored.line[row]
        return (self._questions.name_at(row) or f"Line {line}") if self._analysis.scored.title else str(line)

    def _of(self, source: Source, role: str, heading: str = "") -> TableColumn:
        kind, listed = self._analysis.kind, self._analysis.listed

        def cell(question: int) -> str:
            if (row := int(source.rows[question])) < 0:
                return ABSENT
            stated = kind.number_in_words(float(source.stated[row]))
            # People who picked different sides were each right or wrong about their own.
            is_own_side = listed.outcome[row] != listed.outcome[self._questions.latest[question]]
            return f"{stated} ({kind.outcome_in_words(self._analysis.scored, row)})" if is_own_side else stated

        key = f"{role}:{source.name}"
        return TableColumn(
            key, heading or source.name, lambda: source.on_each_question(source.stated), cell, source=source
        )

    def _of_forecasters(self) -> TableColumn:
        people, latest = self._analysis.scored.forecaster, self._questions.latest
        assert people is not None
        return TableColumn(
            "forecaster",
            "Forecaster",
            lambda: _ranks(people.texts).take(people.codes.take(latest)),
            lambda question: people.at(int(latest[question])),
            "words",
        )

    def _of_leads(self, market: str, name: str) -> TableColumn:
        leads = self._questions.leads_over(market).take(self._questions.latest)

        def cell(question: int) -> str:
            return ABSENT if math.isnan(leads[question]) else _lead(float(leads[question]))

        return TableColumn(f"lead:{market}", f"Lead over {name}", lambda: leads, cell)

    def _of_dates(self) -> list[TableColumn]:
        """Return a column of dates only where they tell namesakes apart, as in a fixture that is played twice."""
        scored, latest = self._analysis.scored, self._questions.latest
        if scored.date is None or scored.title is None or scored.option or scored.title.size >= self.count:
            return []
        times = scored.date.local_seconds.take(latest)
        return [
            TableColumn(
                "date", "Date", lambda: times, lambda at: "" if math.isnan(times[at]) else iso_day(times[at]), "words"
            )
        ]

    def _result(self, question: int) -> str:
        return self._outcome_at(int(self._questions.latest[question]))

    def _outcome_at(self, row: int) -> str:
        scored = self._analysis.scored
        if all(self._yes_and_no):
            return self._yes_and_no[0 if scored.outcome[row] else 1]
        return self._analysis.kind.outcome_in_words(scored, row)

    def _result_order(self) -> Floats:
        listed, latest = self._analysis.listed, self._questions.latest
        if all(self._yes_and_no):
            yes, no = _ranks([*self._yes_and_no]).tolist()
            return np.asarray(np.where(listed.outcome.take(latest) == 1, yes, no))
        if self._analysis.scored.options is None or listed.option is None:
            return listed.outcome.take(latest)
        return _ranks(listed.option.texts).take(listed.option.codes.take(latest))

    @cached_property
    def sorted_by(self) -> TableColumn:
        return next((column for column in self.columns if column.key == self._view.sort), self.columns[0])

    @property
    def is_descending(self) -> bool:
        return self._view.descending and self.sorted_by.key == self._view.sort

    def in_order(self, most: int) -> Ints:
        return self._questions.in_order(most, self.sorted_by.values(), self.is_descending)

    def first(self, most: int) -> TextTable:
        return self._table(self.in_order(most))

    def _table(self, questions: Ints) -> TextTable:
        rows = [[column.cell(question) for column in self.columns] for question in questions.tolist()]
        words = [at for at, column in enumerate(self.columns) if column.holds == "words"]
        # So that they line up, all percentages have a decimal place if one needs it.
        stated = [(row, at) for at, column in enumerate(self.columns) if column.source for row in rows]
        if any("." in row[at].partition(" ")[0] for row, at in stated):
            for row, at in stated:
                row[at] = _WHOLE_PERCENT.sub(r"\1.0%", row[at])
        return TextTable(TITLE, [column.heading for column in self.columns], rows, words)

    @cached_property
    def page(self) -> Page:
        """A table that is only a little longer than its first rows is shown whole."""
        is_whole = self._view.all_by_question or self._view.is_saved or not self.can_be_shortened
        questions = self.in_order(_MOST_ROWS if is_whole else _FIRST_ROWS)
        wrong_calls = {
            (row, at)
            for at, column in enumerate(self.columns)
            if column.source and self._analysis.scores.probabilities
            for row in np.flatnonzero(self._questions.wrong_calls(column.source, questions)).tolist()
        }
        return Page(self._table(questions), wrong_calls)

    @property
    def can_be_shortened(self) -> bool:
        return self.count > 2 * _FIRST_ROWS

    @property
    def longer_label(self) -> str:
        return f"Show all {self.count:,}" if self.count <= _MOST_ROWS else f"Show the first {_MOST_ROWS:,}"

    @property
    def on_copying(self) -> str:
        return "" if self.count <= MOST_COPIED else f"A copy has the first {MOST_COPIED:,} questions."

    def for_a_spreadsheet(self, most: int) -> list[list[str | float | None]]:
        """Return the header and the first rows, with each number as it is and not as it is shown."""
        questions, cells = self.in_order(most), list[list[str | float | None]]()
        for column in self.columns:
            texts = [column.cell(question) for question in questions.tolist()]
            values = column.values() if column.holds == "numbers" else None
            numbers = [math.nan] * len(texts) if values is None else values.take(questions).tolist()
            cells.append([column.heading, *map(_number_or_text, numbers, texts)])
        return list(map(list, zip(*cells, strict=True)))

    @property
    def meaning(self) -> str:
        """These sentences say what the forecasts and prices in the cells are."""
        analysis = self._analysis
        said = [self._on_the_numbers()]
        has_markets = any(one["n"] for one in analysis.scores.markets)
        if analysis.selection.repeats == "first" and analysis.left_out["repeats"]:
            said.append("Each forecast is the first on its question.")
        elif len(self._questions.last) < len(analysis.scored) or analysis.left_out["repeats"]:
            beside = ", beside the price at that time" * (has_markets and not self._is_side_by_side)
            said.append(f"Each forecast is the last on its question{beside}.")
        if has_markets and self._is_side_by_side and analysis.timeline.by_date:
            said.append("A market’s price is the one at the time of the latest forecast.")
        return " ".join(filter(None, said))

    def _on_the_numbers(self) -> str:
        yes, no = self._yes_and_no
        if self._analysis.record.has_picks:
            own = " Where someone’s own result differs, it is in brackets." * self._is_side_by_side
            return f"Each percentage is the confidence in a pick, and yes means that the pick was right.{own}"
        if yes and no:
            return f"Each percentage is the chance given to {quoted(yes)}."
        return self._analysis.kind.words.on_questions + (f" Yes means {quoted(yes)}." if yes else "")

    @cached_property
    def _yes_and_no(self) -> tuple[str, str]:
        """These are the user's own words for the two outcomes, such as two parties, each empty if there is none."""
        record = self._analysis.record
        parts = (record.reading.recipe or {}).get("tables", ())
        found = [part["outcomes"] for part in parts if part.get("outcomes")]
        is_plain = self._analysis.scored.options is None and not record.has_picks and not record.reading.named("side")
        if not is_plain or not found or any(one != found[0] or set(one) - {"yes", "no"} for one in found):
            return "", ""
        return found[0].get("yes", ""), found[0].get("no", "")

    @property
    def notes(self) -> str:
        """These sentences explain the further columns, and say who has none."""
        analysis, said = self._analysis, []
        if any(column.key.startswith("lead:") for column in self.columns):
            said.append("A lead above 0 means that the forecast was closer than the market.")
        if self._is_side_by_side and len(self._entrants) < (count := len(analysis.leaderboard.names)):
            is_found = self._view.find and not self._view.is_saved
            which = "found by name" if is_found else "from the top of the leaderboard"
            said.append(f"The table has {len(self._entrants):,} of {count:,} forecasters, {which}.")
        return " ".join(said)

    def on_the_rest(self, shown: int) -> str:
        return f"These are the first {shown:,} of {counted(self.count, 'question')}." if shown < self.count else ""

    def right_calls(self) -> list[str]:
        """Return sentences on the main markets, one for all that cover as many. Rivals get a table instead."""
        scores = self._analysis.scores
        alike: dict[str, list[str]] = {}
        for market in [] if self._analysis.has_rivals else scores.main_markets[:_MOST_MARKETS_COMPARED]:
            if calls := _right_calls(scores, market["name"]):
                alike.setdefault(calls[0], []).append(f"{calls[1]} for {baseline_name(market)}")
        is_whole = all(one["n"] == len(scores.last.sample) for one in scores.last.markets)
        opening = "Right calls" if is_whole else "Right calls, on the questions with a price"
        own = scores.name or "the forecasts"
        said = [f"{opening}: {listing([f'{calls} for {own}', *theirs])}." for calls, theirs in alike.items()]
        has_a_tie = any(_PART_OF_A_CALL.match(one) for calls, theirs in alike.items() for one in (calls, *theirs))
        return [*said, "A tie for favourite, as at 50%, counts in part."] if has_a_tie else said

    def right_calls_of_rivals(self) -> TextTable | None:
        markets = self._analysis.scores.main_markets[:_MOST_MARKETS_COMPARED]
        rows = [
            [entrant.standing["name"], baseline_name(market, "Market"), *calls]
            for entrant in self._entrants[:FORECASTERS_IN_SIGHT]
            for market in markets
            if (calls := _right_calls(entrant.scores, market["name"]))
        ]
        header = ["Forecaster", "Market", "Own right calls", "The market’s"]
        return TextTable("Right calls, on the questions with a price", header, rows, (0, 1)) if rows else None

    def wins_and_losses(self) -> list[str]:
        """Return a sentence on the biggest wins against the first main market, and one on the biggest losses."""
        if (market := self._analysis.timeline.market) is None:
            return []
        said, extremes = [], self._questions.extremes(market["name"], _MOST_EXTREMES)
        for (one, several), rows in zip((("win", "wins"), ("loss", "losses")), extremes, strict=True):
            if each := [self._in_short(row, market["name"]) for row in rows.tolist()]:
                said.append(f"Biggest {several if each[1:] else one} against {baseline_name(market)}: {listing(each)}.")
        return said

    def _in_short(self, row: int, market: str) -> str:
        analysis = self._analysis
        kind, listed = analysis.kind, analysis.listed
        name = quoted(self._questions.name_at(row)) if self._questions.name_at(row) else f"line {listed.line[row]}"
        who = f"{person_in_words(listed.forecaster.at(row))} on " if listed.forecaster and analysis.is_pool else ""
        own, price = (kind.number_in_words(float(each[row])) for each in (listed.probability, listed.markets[market]))
        return f"{who}{name} ({own} against {price}; result: {self._outcome_at(row)})"

    def blocks(self, most: int) -> Iterator[str | TextTable]:
        """Yield the table's first rows with all that is said of it, for text, Markdown and a post."""
        table = self.first(most)
        yield table
        yield " ".join(filter(None, [self.on_the_rest(len(table.rows)), self.meaning, self.notes]))
        yield from [*self.right_calls(), self.right_calls_of_rivals() or "", *self.wins_and_losses()]


def _right_calls(scores: Scores, market: str) -> tuple[str, str] | None:
    """Return the forecaster's and the market's right calls on the last forecasts that met a price, as `48 of 50`."""
    count, *rates = scores.last.hit_rates(market)
    if rates[0] is None or rates[1] is None:
        return None
    if scores.last.sample.weights_matter:
        own, theirs = (f"{percent(rate, 0)} of {count:,} by weight" for rate in (rates[0], rates[1]))
    else:
        own, theirs = (f"{fixed(rate * count, 1).removesuffix('.0')} of {count:,}" for rate in (rates[0], rates[1]))
    return own, theirs


def _lead(value: float) -> str:
    """Return a lead with the same three places on every row, so that a column of them lines up."""
    return signed(value) if abs(value) >= 0.001 else signed(round(value, 3) + 0.0)


def _ranks(names: list[str]) -> Floats:
    return np.argsort(sorted(range(len(names)), key=lambda at: alphabetical(names[at]))).astype(np.float64)


def _number_or_text(number: float, text: str) -> str | float | None:
    """A cell that says more than its number stays text."""
    if math.isnan(number) or text.endswith(")"):
        return None if text == ABSENT else text
    return float(f"{number:.12g}")
