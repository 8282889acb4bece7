"""A record's results are an analysis for each kind of question that it holds, and the report that has them all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from brierly.analysis.figures import options_json, without_probabilities, yes_no_json
from brierly.analysis.read_back import filters_in_words
from brierly.analysis.report import Analysis
from brierly.analysis.selection.select import NothingToScore, require_a_score, select
from brierly.analysis.top_level import all_as_yes_no, top_level_record
from brierly.base.errors import BrierlyError
from brierly.base.remarks import Notice
from brierly.kinds.kind import Kind
from brierly.kinds.yes_no import YES_NO
from brierly.model.options import Ranking, ReadOptions, SelectOptions
from brierly.model.parts import Status
from brierly.model.record import Record
from brierly.model.shapes import ColumnJson, FileJson, Filters, NumericJson, ReportJson

if TYPE_CHECKING:
    from brierly.analysis.ranges.report import RangeAnalysis


class Results:
    """`analyses` are what every view shows: one for each kind of question that has a score. The first is `main`."""

    def __init__(self, record: Record, options: SelectOptions, ranking: Ranking | None, read_with: ReadOptions) -> None:
        self.record, self.options, self._ranking = record, options, ranking or Ranking()
        self._read_with = read_with
        self.analyses: list[Analysis] = []
        self._refusals: dict[Kind, BrierlyError] = {}
        for kind, part in _parts(record):
            try:
                selection = select(part, options)
                require_a_score(selection, part.by_kind.rows[kind])
                self.analyses.append(_analysis_for(kind)(part, selection, options, self._ranking))
            except BrierlyError as error:
                if not isinstance(error, NothingToScore) and error.code != "nothing-shared":
                    raise
                self._refusals[kind] = error
        if not self.analyses:
            raise self._refusal()
        self.main = self.analyses[0]
        _ = self.main.head_to_head  # Refuses a name that is unknown.

    def _refusal(self) -> BrierlyError:
        """Return why no kind of question has a score."""
        errors = [error for kind, error in self._refusals.items() if kind.key != "numeric"]
        errors = errors or list(self._refusals.values())
        refusal = errors[-1]
        if len(errors) > 1 and all(error.code == "unresolved" for error in errors):
            together = all_as_yes_no(self.record)
            try:
                require_a_score(select(together, self.options), together.forecasts)
            except NothingToScore as of_both_kinds:
                refusal = of_both_kinds
        if isinstance(refusal, NothingToScore):
            refusal.filters = self.filters
        return refusal

    @property
    def choice(self) -> Analysis | None:
        """The report has this analysis, of the questions with several options, under `choice`."""
        return next((analysis for analysis in self.analyses if analysis.kind.key == "choice"), None)

    @property
    def ranges(self) -> "RangeAnalysis | None":
        """The report has this analysis under `numeric`."""
        return cast("RangeAnalysis", self.analyses[-1]) if self.analyses[-1].kind.key == "numeric" else None

    @cached_property
    def top(self) -> Analysis | None:
        """The report's top-level keys cover this analysis. There is none where only ranges have a score."""
        if self.main is self.ranges:
            return None
        if list(self.record.by_kind.rows) == [YES_NO]:
            return self.main
        record = top_level_record(self.record, self.main.kind)
        return Analysis(record, select(record, self.options), self.options, self._ranking)

    @cached_property
    def doubts(self) -> list[Notice]:
        return _once_each([doubt for one in self.analyses for doubt in one.doubts])

    @cached_property
    def notices(self) -> list[Notice]:
        unscored = [
            Notice("kind-not-scored", f"{kind.words.title} have no score. {error.cause}")
            for kind, error in self._refusals.items()
        ]
        return _once_each([*(notice for one in self.analyses for notice in one.notices), *unscored])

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
            name: getattr(self.options, name)
            for name in ("only", "tag", "since", "as_of", "resolved_on", "shared_only", "repeats")
        }
        asked |= {"where": list(self._read_with.where), "skip_line": list(self._read_with.skip_line)}
        return cast(Filters, {name: value for name, value in asked.items() if value})

    @property
    def summary(self) -> str:
        if len(self.analyses) == 1:
            return self.main.summary.sentence
        return " ".join(f"{one.kind.words.title}: {one.summary.sentence}" for one in self.analyses)

    def to_dict(self) -> ReportJson:
        reading, remarks = self.record.reading, self.main.selection.remarks
        used: list[ColumnJson] = [{"name": one.name, "role": one.role} for one in reading.columns if one.role]
        files: list[FileJson] = [{"name": one.name, "kind": one.holds, "key": [*one.key]} for one in reading.files]
        met, is_mixed = reading.matching, self.record.has_option_rows and bool(self.choice) and self.main.kind is YES_NO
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
            "choice": options_json(self.choice) if self.choice else None,
            "yes_no": yes_no_json(self.main) if is_mixed else None,
            "numeric": self._numeric_json(),
            **(yes_no_json(self.top) if self.top else without_probabilities(self.main)),
            "summary": self.summary,
            "summary_detail": " ".join(f"{one.summary.detail} {one.place}".strip() for one in self.analyses),
            "repeats": self.main.selection.repeats,
            "problems": remarks.problems,
            "problem_count": remarks.problem_count,
            "notices": [notice.to_dict() for notice in self.notices],
        }

    def _numeric_json(self) -> NumericJson | None:
        if self.ranges is None:
            return None
        from brierly.analysis.ranges.figures import numeric_json  # Not needed without ranges.

        return numeric_json(self.ranges)


def _analysis_for(kind: Kind) -> type[Analysis]:
    if kind.key != "numeric":
        return Analysis
    from brierly.analysis.ranges.report import RangeAnalysis  # Not needed without ranges.

    return RangeAnalysis


def _parts(record: Record) -> Iterator[tuple[Kind, Record]]:
    """Yield each kind with its own record. The forecasts that no kind holds are counted with the first alone."""
    for index, kind in enumerate(record.by_kind.rows):
        assert isinstance(kind, Kind)
        part = record.narrowed(kind)
        yield kind, replace(part, not_binary=0, filtered=0, blanks=(0,) * len(Status)) if index else part


def _once_each(notices: list[Notice]) -> list[Notice]:
    return list({(notice.code, notice.text): notice for notice in notices}.values())
