"""The guesses about a typed list that need all its rows: notes, emphasis, and the doubts about its pattern."""

from collections import Counter
from dataclasses import replace

from brierly.base.phrases import quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN
from brierly.notation.spellings import spelling
from brierly.reading.apply.lists.asides import MIN_WORDS_OF_A_NOTE
from brierly.reading.apply.lists.rows import Row
from brierly.reading.apply.lists.typed_list import list_table, outcome_styles, read_list
from brierly.reading.detect.layout.pairs import ask_about_pairs
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout, ListPattern


def finish_list(text: bytes, layout: Layout, options: ReadOptions) -> tuple[Layout, Table]:
    """Return the list's whole layout, given one that has its pattern, and the table under it."""
    listed = read_list(text, layout)
    rows, pattern = listed.yes_no, layout.pattern or ListPattern()
    # With outcomes in the user's own words, a phrase may be one of them.
    if not options.yes and _has_notes(rows):
        layout = replace(layout, has_notes=True)
    if outcome_styles(rows, layout):
        layout = replace(layout, emphasis=tuple(options.emphasis))
    table = list_table(listed, layout)

    doubts, named = Remarks(), options.columns.keys()
    if pattern.outcome_place == "before probability" and not named & {"outcome", "pick"}:
        _ask_about_picks(rows, table.names[2], doubts)
    if pattern.has_pairs and any(row.prices for row in rows) and not named & {"probability", "market"}:
        ask_about_pairs(table.names[1], table.names[3], doubts)
    return layout, replace(table, notices=[*table.notices, *doubts.notices])


def _has_notes(rows: list[Row]) -> bool:
    """Return whether some forecast is followed by a sentence of its own."""
    tails = Counter(row.tail for row in rows)
    return any(count == 1 and len(tail.split()) >= MIN_WORDS_OF_A_NOTE for tail, count in tails.items())


def _ask_about_picks(rows: list[Row], name: str, remarks: Remarks) -> None:
    """Add a doubt if the outcomes may be the user's answers, as in "Will there be a recession? No (80%)"."""
    noes = [row for row in rows if row.outcome.text.lower() == "no"]
    numbers = (spelling(row.probability.text)[1] for row in rows)
    if noes and not any(number < 0.5 or 1 < number < 50 for number in numbers):
        text = f"In {quoted(noes[0].line.text)}, “no” was read as what happened, and not as your answer. Is that right?"
        answer = Answer("No, it is my answer, and nothing has resolved yet", {"pick": name, "outcome": NO_COLUMN})
        remarks.doubt("pick-or-event", text, [answer], "Yes")
