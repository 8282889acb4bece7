"""A record's result: an analysis for each kind of question that it holds, and the report that has them all."""

from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from brierly.analysis.read_back import filters_in_words
from brierly.analysis.report import Analysis
from brierly.analysis.selection.select import NothingToScore, require_a_score, select
from brierly.base.errors import BrierlyError
from brierly.base.remarks import Notice
from brierly.model.options import Ranking, ReadOptions, SelectOptions
from brierly.model.parts import Status
from brierly.model.record import ByKind, Record, Rows
from brierly.model.shapes import ColumnJson, FileJson, Filters, ReportJson

KIND_NAMES = {False: "Yes/no questions", True: "Questions with several options"}


class Results:
    """`kinds` are what every view shows: the yes/no questions, then those with several options."""

    def __init__(self, record: Record, options: SelectOptions, ranking: Ranking | None, read_with: ReadOptions) -> None:
        self.record, self.options, self._ranking = record, options, ranking or Ranking()
        self._read_with = read_with
        self.kinds: list[Analysis] = []
        self._refusals: list[tuple[Record, BrierlyError]] = []
        for part in _parts(record):
            try:
                selection = select(part, options)
                require_a_score(selection, part.forecasts)
                self.kinds.append(Analysis(part, selection, options, self._ranking))
            except BrierlyError as error:
                if not isinstance(error, NothingToScore) and error.code != "nothing-shared":
                    raise
                self._refusals.append((part, error))
        if not self.kinds:
            if len(self._refusals) > 1 and all(error.code == "unresolved" for _, error in self._refusals):
                require_a_score(select(record, options), record.forecasts)  # Lists the open forecasts of both kinds.
            raise self._refusals[-1][1]
        self.main = self.kinds[0]
        _ = self.main.head_to_head  # Refuses a name that is unknown.

    @property
    def choice(self) -> Analysis | None:
        return next((kind for kind in self.kinds if kind.is_choice), None)

    @cached_property
    def top(self) -> Analysis:
        """What the report's own keys cover: every yes/no row, or with none of those each option as one."""
        record = self.record
        if not record.by_kind:
            return self.main
        if record.has_option_rows:
            part = record
        elif self.main.is_choice:
            waiting = len(record.by_kind[0].yes_no)
            part = replace(record.part(_each_option), not_binary=record.not_binary + waiting)
        else:
            part = replace(self.main.record, not_binary=record.not_binary + record.by_kind[0].choices.count())
        return Analysis(part, select(part, self.options), self.options, self._ranking)

    @cached_property
    def doubts(self) -> list[Notice]:
        return _once_each([doubt for kind in self.kinds for doubt in kind.doubts])

    @cached_property
    def notices(self) -> list[Notice]:
        unscored = [
            Notice("kind-not-scored", f"{KIND_NAMES[part.forecasts.slots is not None]} have no score. {error.cause}")
            for part, error in self._refusals
        ]
        return _once_each([*(notice for kind in self.kinds for notice in kind.notices), *unscored])

    @cached_property
    def read_back(self) -> str:
        return f"{self.record.reading.summary} {filters_in_words(self.filters)}".strip()

    @property
    def recipe(self) -> dict[str, Any] | None:
        """The recipe as JSON, with the doubts that the user has settled by keeping its reading."""
        if (recipe := self.record.reading.recipe) is None:
            return None
        stored = {name: value for name, value in recipe.items() if name not in ("accepted", "provisional")}
        if self.options.accept:
            stored["accepted"] = list(self.options.accept)
        # A recipe raises no doubt about the reading again, so it must say that one was open.
        if not {doubt.code for doubt in self.doubts}.isdisjoint(one.code for one in self.record.remarks.notices):
            stored["provisional"] = True
        return stored

    @cached_property
    def filters(self) -> Filters:
        asked = {
            name: getattr(self.options, name) for name in ("only", "tag", "since", "as_of", "shared_only", "repeats")
        }
        asked |= {"where": list(self._read_with.where), "skip_line": list(self._read_with.skip_line)}
        return cast(Filters, {name: value for name, value in asked.items() if value})

    @property
    def summary(self) -> str:
        if len(self.kinds) == 1:
            return self.main.summary.sentence
        return " ".join(f"{KIND_NAMES[kind.is_choice]}: {kind.summary.sentence}" for kind in self.kinds)

    def to_dict(self) -> ReportJson:
        reading, remarks = self.record.reading, self.main.selection.remarks
        used: list[ColumnJson] = [{"name": one.name, "role": one.role} for one in reading.columns if one.role]
        files: list[FileJson] = [{"name": one.name, "kind": one.kind, "key": [*one.key]} for one in reading.files]
        met, is_mixed = reading.matching, self.record.has_option_rows and bool(self.choice) and not self.main.is_choice
        return {
            "doubts": [doubt.to_dict() for doubt in self.doubts],
            "reading": {
                "summary": self.read_back,
                "columns": used,
                "unused": reading.unused_anywhere,
                "files": files,
                "recipe": self.recipe,
            },
            "filters": self.filters,
            "unmatched": {"forecasts": [*met.forecasts], "answers": [*met.answers], "prices": [*met.prices]},
            "choice": self.choice.as_choice() if self.choice else None,
            "yes_no": self.main.as_yes_no() if is_mixed else None,
            **self.top.as_yes_no(),
            "summary": self.summary,
            "summary_detail": " ".join(f"{kind.summary.detail} {kind.place}".strip() for kind in self.kinds),
            "repeats": self.main.selection.repeats,
            "problems": remarks.problems,
            "problem_count": remarks.problem_count,
            "notices": [notice.to_dict() for notice in self.notices],
        }


def _parts(record: Record) -> list[Record]:
    if not record.by_kind:
        return [record]
    yes_no, choices = record.part(lambda rows: rows.yes_no), record.part(lambda rows: rows.choices)
    if not len(yes_no.forecasts):
        return [choices]
    # What no kind holds is counted once.
    return [yes_no, replace(choices, not_binary=0, filtered=0, blanks=(0,) * len(Status))]


def _each_option(kinds: ByKind) -> Rows:
    rows, slots = kinds.choices, kinds.choices.slots
    assert slots is not None
    return replace(rows, slots=None, cluster=slots.question if rows.cluster is None else rows.cluster).take(
        slots.is_offered
    )


def _once_each(notices: list[Notice]) -> list[Notice]:
    return list({(notice.code, notice.text): notice for notice in notices}.values())
