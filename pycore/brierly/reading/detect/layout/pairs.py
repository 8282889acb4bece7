"""The doubt about rows that hold two probabilities under no header."""

from brierly.base.remarks import Answer, Remarks
from brierly.model.roles import NO_COLUMN


def ask_about_pairs(first: str, second: str, remarks: Remarks) -> None:
    """Add the doubt whether the first of these two columns is the user's, and the second a market's."""
    answers = [
        Answer("The second is mine, the first the market’s", {"probability": [second], "market": [first]}),
        Answer("The second is mine, the first is part of the label", {"probability": [second], "market": [NO_COLUMN]}),
        Answer("They are two forecasters", {"probability": [first, second], "market": [NO_COLUMN]}),
        Answer("Only the first counts", {"probability": [first], "market": [NO_COLUMN]}),
    ]
    text = "Most lines hold two probabilities. Is the first yours and the second the market’s?"
    remarks.doubt("two-probabilities", text, answers, "Yes")
