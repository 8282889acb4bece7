"""Whether a text has the plain form, going by its header or its lines."""

from collections import Counter
from dataclasses import dataclass

from brierly.reading.apply.lists.typed_line import read_line
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.formats.splitting import SplitText
from brierly.reading.thresholds import A_THIRD, LAYOUT_ROWS
from brierly.reading.vocabulary.header_words import heading


@dataclass(frozen=True)
class PlainShape:
    """Rows of the plain form: `lead` cells, such as a label, then probability, outcome and markets."""

    lead: int
    values: int


def shape_from_header(names: list[str]) -> PlainShape | None:
    roles = [heading(name).roles for name in names]
    for lead in (1, 0):
        has_pair = len(names) >= lead + 2 and "probability" in roles[lead] and "outcome" in roles[lead + 1]
        # In "actual, forecast, event" the first column is the outcome, and no label.
        if has_pair and lead and roles[0].get("outcome", 0) > roles[2]["outcome"]:
            return None
        if has_pair and all("market" in later for later in roles[lead + 2 :]):
            return PlainShape(lead, len(names) - lead)
    return None


def shape_from_rows(source: SplitText, body: Grid, separator: str) -> PlainShape | None:
    sample = source.raw_lines(body.lines[spread_rows(len(body), LAYOUT_ROWS)])
    typed = [read_line(sample.at(row)) for row in range(len(sample.codes))]
    fitting = [line for line in typed if line.fits]
    if separator == " " and not fitting and any(line.lead for line in typed):
        return PlainShape(1, 2)
    if not fitting or (separator != " " and len(fitting) < A_THIRD * len(typed)):
        return None
    leads = Counter(len(line.lead) for line in fitting)
    lead = max(leads, key=lambda count: (leads[count], -count))
    if lead > 1 and 1 in leads and separator == ",":
        lead = 1
    if lead > 1:
        return None
    return PlainShape(lead, max(len(line.values) for line in fitting))
