"""The calculator's requests. It keeps the record it has read, so that a filter or a fold reads nothing again."""

import gc
from typing import Any

from brierly.analysis.filters import tags_of
from brierly.analysis.report import Analysis
from brierly.analysis.select import NothingToScore
from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.frontends.library import read_predictions, split_options
from brierly.model.arrays import renumber
from brierly.model.options import ReadOptions
from brierly.model.record import Reading, Record
from brierly.predictions.recognition import is_predictions
from brierly.predictions.settings import resolve_settings
from brierly.reading.formats.decoding import to_utf8
from brierly.reading.reader import UnsettledColumns, read
from brierly.views import formats
from brierly.views.markup import View, render
from brierly.views.preview import as_understood

_PREVIEW_BYTES = 1200
_COLLECT_AFTER_BYTES = 1_000_000


class Calculator:
    def __init__(self) -> None:
        self._data = b""
        self._discarded_bytes = 0
        self._settings = resolve_settings()
        self._read_with = ReadOptions()
        self._record: Record | None = None
        self._filters = ""
        self._analysis: Analysis | None = None

    def score(self, request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
        """New `data` replaces the input. The reply holds the markup of each region of the page."""
        self._receive(request, data)
        options, view = request.get("options", {}), View(**request.get("view", {}))
        reading: Reading | None = None
        try:
            analysis = self._analyse(options)
            result, announcement = render("result", analysis=analysis, view=view), str(analysis.summary)
        except BrierlyError as error:
            reading = error.reading if isinstance(error, UnsettledColumns) else None
            selection = error.selection if isinstance(error, NothingToScore) else None
            result = render("refusal", error=error, selection=selection, has_options=bool(options))
            announcement = error.cause
        return {
            "result": result,
            "reading": self._reading(self._record.reading if self._record else reading, view, bool(options)),
            "filters": self._filters if self._record else "",
            "announcement": announcement,
            "text": self._as_text(request["text_up_to"]) if "text_up_to" in request else None,
        }

    def export(self, request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
        self._receive(request, data)
        return {"text": formats.render(self._analyse(request.get("options", {})), request["format"])}

    def _receive(self, _request: dict[str, Any], data: bytes | None) -> None:
        if data is not None:
            self._discarded_bytes += len(self._data)
            self._data, self._record, self._analysis = data, None, None
        # Jinja's macros keep a rendered record in a reference cycle, and WebAssembly memory never shrinks.
        if self._discarded_bytes > _COLLECT_AFTER_BYTES:
            self._discarded_bytes = 0
            gc.collect()

    def _analyse(self, options: dict[str, Any]) -> Analysis:
        reading, selecting = split_options({"bins": self._settings["calibration_bins"]} | options)
        if self._record is None or reading != self._read_with:
            self._record, self._analysis, self._read_with = None, None, reading
            self._record = self._read(reading)
            self._filters = _filters(self._record)
        if self._analysis is None or selecting != self._analysis.options:
            self._analysis = None
            self._analysis = Analysis(self._record, selecting, self._settings.ranking)
        return self._analysis

    def _read(self, options: ReadOptions) -> Record:
        if is_predictions(self._data):
            return read_predictions(self._data, options, self._settings)
        return read(self._data, options, limits.PAGE_BYTES)

    def _reading(self, reading: Reading | None, view: View, has_options: bool) -> str:
        if reading is None:
            return ""
        preview = as_understood(self._record) if self._record and view.shows("reading") else None
        context = {"record": self._record, "options": self._read_with, "has_options": has_options}
        return render("reading", reading=reading, preview=preview, view=view, **context)

    def _as_text(self, most: int) -> dict[str, Any] | None:
        """A text file for the text area if it is small, or else its first lines; None for a workbook or a ZIP."""
        whole = len(self._data) <= most
        try:
            text = to_utf8(self._data if whole else self._data[:_PREVIEW_BYTES])[0].decode()
        except BrierlyError:
            return None
        return {"whole": whole, "content": text if whole else "\n".join(text.splitlines()[:-1][:8] or [text])}


def _filters(record: Record) -> str:
    forecasts, has_repeats = record.forecasts, False
    if forecasts.question is not None:
        people = [forecasts.forecaster.codes] if forecasts.forecaster else []
        has_repeats = len(renumber(forecasts.question, *people)[1]) < len(forecasts)
    tags = list(tags_of(forecasts.group)) if forecasts.group else []
    return render("filters", record=record, tags=tags, has_repeats=has_repeats).strip()
