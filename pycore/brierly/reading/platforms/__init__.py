"""Exports that are read with no set-up."""

from brierly.reading.platforms import fatebook, forecastbench, metaculus
from brierly.reading.source import Sheets, Source

_PLATFORMS = (metaculus, fatebook, forecastbench)


def recognise(sheets: Sheets) -> Source | None:
    return next(filter(None, (platform.recognise(sheets) for platform in _PLATFORMS)), None)
