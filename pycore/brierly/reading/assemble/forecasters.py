"""A column that says who made each forecast."""

import unicodedata

from brierly.base.phrases import names
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.record import UNNAMED


def read_forecasters(column: Column, remarks: Remarks) -> Column:
    """Names that only look alike stay apart, since they may be two people, and are pointed out."""
    people = Column.from_texts((unicodedata.normalize("NFC", text) or UNNAMED for text in column.texts), column.codes)
    alike: dict[str, list[str]] = {}
    for name in people.texts:
        alike.setdefault(" ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip("."), []).append(name)
    if spellings := next((group for group in alike.values() if len(group) > 1), None):
        text = f"{names(spellings)} were scored as different forecasters."
        remarks.notice("similar-names", f"{text} If they are one, spell the name one way.")
    return people
