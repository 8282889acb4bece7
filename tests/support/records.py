"""Shorthands for scoring text in tests."""

from brierly.base import limits
from brierly.model.options import split_options
from brierly.operations.analyse import analyse
from brierly.reading.formats.sheets import opened
from brierly.reading.reader import read_files


def report(text, **options):
    return analyse(text, options).to_dict()


def read(data, limit=limits.NATIVE_BYTES, **options):
    """The record, before any forecast is selected."""
    reading = split_options(options)[0]
    return read_files({"": opened(data, limit)}, reading, limit)


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"
