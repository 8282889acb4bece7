"""The calculator's requests. It keeps its input, so that a filter or a fold reads nothing again."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import Any, Literal, TypedDict, cast

from brierly.analysis.selection.filters import tags_of
from brierly.analysis.selection.select import NothingToScore
from brierly.base.errors import BrierlyError
from brierly.frontends.page.basis import Basis, basis_of
from brierly.frontends.page.page_input import PageInput
from brierly.frontends.page.shown_tables import ShownTable, TableShower, further_columns
from brierly.model.arrays import tally
from brierly.model.parts import Status
from brierly.model.record import Reading, Record
from brierly.operations.analyse import Given
from brierly.reading.formats.sheets import Text
from brierly.reading.refusals import Unjoined, UnsettledColumns
from brierly.scoring.luck import FEWEST_CLUSTERS
from brierly.views import formats
from brierly.views.delimited import with_tabs
from brierly.views.markup import render
from brierly.views.preview import as_understood
from brierly.views.view import View

_PREVIEW_BYTES = 1200
_FIRST_ROWS = 30
# As much as the page puts in its text area.
_MOST_EDITABLE_BYTES = 300_000
_EDITABLE_FORMS = ("text", "typed list", "UTF-16 text", "Windows-1252 text")
_COLLECT_AFTER_BYTES = 250_000


# The table by question for the clipboard. That of a second kind of question has its prefix.
QuestionsFormat = Literal[
    "questions-for-post", "questions-for-spreadsheet", "choice-questions-for-post", "choice-questions-for-spreadsheet"
]


class TextReply(TypedDict):
    text: str


class PostReply(TextReply):
    html: str


class FileText(TypedDict):
    whole: bool
    content: str


class GivenFile(TypedDict):
    """One of several inputs, whose bytes follow each other in a request's data."""

    name: str
    size: int
    is_file: bool


class ScoreReply(TypedDict):
    """The markup of each region of the page, and the options as they stand, with what they refer to."""

    result: str
    files: str
    rows: str
    reading: str
    filters: str
    announcement: str
    glance: str
    text: FileText | None
    options: dict[str, Any]
    basis: Basis | None


class Calculator:
    def __init__(self) -> None:
        self._input = PageInput("")
        self._filters: tuple[Record, str] | None = None
        self._size = self._discarded_bytes = 0

    def score(
        self,
        data: bytes | None,
        options: dict[str, Any],
        view: dict[str, Any],
        is_file: bool = False,
        text_up_to: int | None = None,
        files: Sequence[GivenFile] = (),
        name: str = "",
        carry_from: Basis | None = None,
    ) -> ScoreReply:
        """New `data` replaces the input. Unless it is a file, it is typed text in UTF-8.

        `name` is that of an input with no company. With `carry_from`, the options were chosen for other files.
        """
        self._receive(data, is_file, files)
        if carry_from and options:
            options = self._carried(options, carry_from, name)
        shown, reading, asked_about = View(**view), Reading("input"), []
        try:
            results = self._input.analyse(options)
            result, announcement = render("result", results=results, view=shown), results.summary
            glance = results.main.glance + (", provisional" if results.doubts else "")
        except BrierlyError as error:
            reading = error.reading if isinstance(error, UnsettledColumns) else reading
            reading = Reading("input", files=error.files) if isinstance(error, Unjoined) else reading
            asked_about = [candidate for choice in error.choices for candidate in choice.candidates]
            selection = error.selection if isinstance(error, NothingToScore) else None
            result = render(
                "refusal", error=error, selection=selection, options=options, view=shown, can_resolve=self._can_resolve
            )
            announcement, glance = error.cause, "A question first" if error.choices or error.answers else "No score yet"
        self._fetch_line(shown.line)
        record = self._input.record
        reading = record.reading if record else reading
        shower = TableShower(self._input.tables, reading, record, shown, asked_about, self._is_worked(shown))
        self._input.tables.update({key: own.cut_down(shower.lines_to_keep) for key, own in self._input.tables.items()})
        tables = shower.shown()
        if tables and not reading.columns:
            reading = replace(reading, form=tables[0].own.table.form)
        return {
            "result": result,
            "files": render("files", reading=reading, options=options).strip() if reading.files else "",
            "rows": self._rows(shower, tables, options),
            "reading": self._reading(reading, tables, shown, options),
            "filters": self._filters_for(record) if record else "",
            "announcement": announcement,
            "glance": glance,
            "text": None if text_up_to is None else self._as_text(text_up_to),
            "options": options,
            # A file that cannot be opened changes nothing that the options refer to.
            "basis": basis_of([shower.tables[key] for key in shower.names], name) if tables else carry_from,
        }

    def export(
        self,
        data: bytes | None,
        options: dict[str, Any],
        format: formats.Format | QuestionsFormat,
        view: dict[str, Any] | None = None,
        is_file: bool = False,
        files: Sequence[GivenFile] = (),
    ) -> TextReply:
        self._receive(data, is_file, files)
        if "questions-for-" in format:
            return self._questions(options, format, View(**view or {}))
        format = cast(formats.Format, format)
        try:
            return {"text": formats.render(self._input.analyse(options), format, View(**view or {}))}
        except NothingToScore as refusal:
            if refusal.code != "unresolved":
                raise
            return {"text": formats.render_unscored(refusal, format, View(**view or {}))}

    def _questions(self, options: dict[str, Any], format: str, view: View) -> TextReply:
        """Return the whole table by question as it is sorted: for a post, also as HTML, or for a spreadsheet."""
        from brierly.views import plain  # Not needed for the first score.
        from brierly.views.question_table import FORECASTERS_COPIED, MOST_COPIED, QuestionTable

        results = self._input.analyse(options)
        analysis = (format.startswith("choice-") and results.choice) or results.main
        questions = QuestionTable(analysis, view, FORECASTERS_COPIED)
        if format.endswith("spreadsheet"):
            return {"text": with_tabs(questions.for_a_spreadsheet(MOST_COPIED))}
        limits = [results.read_back] if results.filters else []
        blocks = list(filter(None, [*plain.first_doubt(results.doubts), *questions.blocks(MOST_COPIED), *limits]))
        reply: PostReply = {"text": plain.blocks_as_markdown(blocks), "html": render("post", blocks=blocks)}
        return reply

    def recipe(
        self, data: bytes | None, options: dict[str, Any], is_file: bool = False, files: Sequence[GivenFile] = ()
    ) -> TextReply:
        self._receive(data, is_file, files)
        return {"text": formats.recipe_text(self._input.analyse(options))}

    def post(
        self,
        data: bytes | None,
        options: dict[str, Any],
        view: dict[str, Any] | None = None,
        is_file: bool = False,
        files: Sequence[GivenFile] = (),
    ) -> PostReply:
        from brierly.views import plain, post  # Not needed for the first score.

        self._receive(data, is_file, files)
        blocks = post.blocks(self._input.analyse(options), View(**view or {}))
        return {"text": plain.blocks_as_markdown(blocks), "html": render("post", blocks=blocks)}

    def replace_input(self, given: Given, size: int) -> None:
        self._input, self._filters = PageInput(given), None
        self._size, self._discarded_bytes = size, self._discarded_bytes + self._size
        # Jinja's macros keep a rendered record in a reference cycle, and WebAssembly memory never shrinks.
        if self._discarded_bytes > _COLLECT_AFTER_BYTES:
            self._discarded_bytes = 0
            gc.collect()

    def _receive(self, data: bytes | None, is_file: bool, files: Sequence[GivenFile]) -> None:
        if data is not None and files:
            ends = accumulate(file["size"] for file in files)
            parts = [(file, data[end - file["size"] : end]) for file, end in zip(files, ends, strict=True)]
            self.replace_input(
                {file["name"]: part if file["is_file"] else part.decode() for file, part in parts}, len(data)
            )
        elif data is not None:
            self.replace_input(data if is_file else data.decode(), len(data))

    def _fetch_line(self, line: int) -> None:
        """Make sure that the one table holds the row on this line, which a large one may have dropped."""
        if line and len(self._input.tables) == 1:
            self._input.tables.update({name: own.with_line(line) for name, own in self._input.tables.items()})

    def _carried(self, options: dict[str, Any], earlier: Basis, name: str) -> dict[str, Any]:
        from brierly.frontends.page.carrying import carried, pages_of  # Not needed for the first score.

        try:
            pages = pages_of(self._input, name)
        except BrierlyError:
            return options
        return carried(options, earlier, self._input, pages)

    def _reading(self, reading: Reading, tables: Sequence[ShownTable], view: View, options: dict[str, Any]) -> str:
        if not reading.columns and not tables and not options:
            return ""
        return render(
            "reading",
            reading=reading,
            record=self._input.record,
            options=options,
            view=view,
            further_columns=further_columns(reading, tables),
            has_tables=bool(tables),
            has_text=any(one.own.layout.format not in ("cells", "objects") for one in tables),
        )

    @property
    def _can_resolve(self) -> bool:
        if (record := self._input.record) is None:
            return False
        is_own_text = isinstance(self._input.content, Text) and self._size <= _MOST_EDITABLE_BYTES
        has_a_line_each = not (record.has_option_rows or record.reading.has_quantile_rows)
        return is_own_text and record.reading.form in _EDITABLE_FORMS and has_a_line_each

    def _is_worked(self, view: View) -> bool:
        """Return whether the input is a list that is being resolved."""
        if (record := self._input.record) is None or not self._can_resolve:
            return False
        return view.is_resolving or bool((record.forecasts.status == Status.UNRESOLVED).any())

    def _rows(self, shower: TableShower, tables: Sequence[ShownTable], options: dict[str, Any]) -> str:
        if not tables:
            return render("plain_rows", understood=as_understood(shower.record, _FIRST_ROWS)) if shower.record else ""
        in_sight = {name for one in tables for name in (one.own.name, *one.alike)}
        return render(
            "rows",
            shown_tables=tables,
            unshown=[name for name in shower.names if name not in in_sight],
            reading=shower.reading,
            record=shower.record,
            options=options,
            view=shower.view,
            can_resolve=self._can_resolve,
        )

    def _filters_for(self, record: Record) -> str:
        if self._filters is None or self._filters[0] is not record:
            rows = record.forecasts
            has_repeats = rows.question is not None and len(rows.series()[1]) < len(rows)
            tags = list(tags_of(rows.group, record.tag_marks)) if rows.group else []
            self._filters = (
                record,
                render(
                    "filters", record=record, tags=tags, has_repeats=has_repeats, offers_shared=_offers_shared(record)
                ).strip(),
            )
        return self._filters[1]

    def _as_text(self, most: int) -> FileText | None:
        """A text file for the text area if it is small, or else its first lines; None for a workbook or a ZIP."""
        with suppress(BrierlyError):
            if isinstance(text := self._input.content, Text):
                if self._size <= most:
                    return {"whole": True, "content": str(text)}
                start = text.utf8[:_PREVIEW_BYTES].decode(errors="ignore")
                return {"whole": False, "content": "\n".join(start.splitlines()[:-1][:8] or [start])}
        return None


def _offers_shared(record: Record) -> bool:
    """Where some were skipped, and enough were not."""
    rows = record.forecasts
    if len(record.forecasters) < 2 or rows.question is None or rows.forecaster is None:
        return False
    rows = rows.take((rows.status == Status.SCORED) & ~rows.forecaster.where(record.market_forecasters.__contains__))
    assert rows.question is not None and rows.forecaster is not None
    people = tally(rows.question[rows.series()[1]])
    return FEWEST_CLUSTERS <= int((people == rows.forecaster.size).sum()) < int((people > 0).sum())
