"""The part of a recipe that says how a sheet is cut into a header and rows."""

from dataclasses import dataclass
from typing import Literal

from brierly.model.options import Separator

Format = Literal["delimited", "typed list", "answer list", "range list", "cells", "objects"]
# As in "Rain 70% yes", "70% Rain - yes", "Rain - yes - 70%" and "✓ Rain 70%".
OutcomePlace = Literal["after probability", "after label", "before probability", "first"]
# A named price stands beside a market's name. The "other" value has no role until the user gives it one.
Field = Literal["probability", "price", "named price", "outcome", "pick", "other number", "other outcome"]


@dataclass(frozen=True, kw_only=True)
class PlainForm:
    """The rows of a delimited text hold a label or none, then the probability, the outcome and any prices."""

    has_label: bool = False
    prices: int = 0

    @property
    def probability_column(self) -> int:
        return int(self.has_label)

    @property
    def width(self) -> int:
        return self.probability_column + 2 + self.prices


@dataclass(frozen=True, kw_only=True)
class Fields:
    """The values that recur in the same places on the lines of a list, in their order on each side of the label."""

    before_label: tuple[Field, ...] = ()
    after_label: tuple[Field, ...] = ()
    # Words, in lower case, that stand between the values on most lines, as in "I said 70%, he said 60%".
    words: tuple[str, ...] = ()
    # More than a space stands between the label and the values.
    are_set_off: bool = False
    # A comma between digits separates two values.
    has_tight_commas: bool = False

    @property
    def in_order(self) -> tuple[Field, ...]:
        return (*self.before_label, *self.after_label)


@dataclass(frozen=True, kw_only=True)
class ListPattern:
    """What the lines of a typed list have in common."""

    # A line that has these fields is read by them, and any other by the rest of the pattern.
    fields: Fields | None = None
    # Labels seldom end in a number, so a second number on such another line may be the probability.
    seeks_rivals: bool = False
    # None where no line had an outcome yet. An outcome that punctuation sets off is read in any place.
    outcome_place: OutcomePlace | None = None
    # A space is enough to set the outcome off from the label.
    has_unmarked_outcomes: bool = False
    # The family of words, such as "yes" or "won", that nearly all outcomes belong to.
    outcome_family: str | None = None
    # Words, in lower case, that a price stands behind on many lines.
    markets: tuple[str, ...] = ()
    has_bullets: bool = False
    # Some probability is written like 0,7.
    has_decimal_commas: bool = False
    # Whether the comma of "May 3,64%,yes" ends the label. With None, it does if no space follows the next comma.
    comma_ends_label: bool | None = None
    # Probabilities are written like 70% or 0.7, so a bare 30 is more likely part of a label.
    has_explicit_probabilities: bool = False
    # A second probability beside the first is a price.
    has_pairs: bool = False
    # Of two yeses or noes on a line, the first is what the forecaster picked.
    has_picks: bool = False
    starts_with_probability: bool = False
    # Probabilities follow a colon, a dash or a bracket.
    has_punctuated_labels: bool = False


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How a sheet is cut into rows and columns. A format ignores the fields that are not meant for it."""

    format: Format = "delimited"

    # The names in the header row, or none where there is no such row.
    header: tuple[str, ...] = ()
    # Given only where the header is not the first row that holds its names, among the first 60.
    header_line: int | None = None
    # With no header, the rows above the first that holds a value are titles.
    skips_titles: bool = True

    # Each line of the text stands in quotes as a whole.
    is_wrapped: bool = False

    # For delimited text.
    separator: Separator | None = None
    # Runs of spaces separate the cells, and a single space is part of one.
    is_aligned: bool = False
    # The lines start with a pipe, as in a Markdown table.
    has_left_border: bool = False
    # Each row starts with a cell that has no name in the header, as R writes it.
    has_row_names: bool = False
    # Where it is given, a line that does not split into these columns is read as a typed line.
    plain_form: PlainForm | None = None

    # For a typed list.
    pattern: ListPattern | None = None
    # A heading such as "## 90%" gives its probability to the lines under it.
    has_probability_headings: bool = False
    # A line may give each of several options a probability.
    has_option_lines: bool = False
    # A phrase in the place of an outcome is a note, and no invalid outcome.
    has_notes: bool = False
    # A further column holds each line's probability, or its rival where the line has one.
    has_rivals: bool = False
    # The text is Markdown, HTML or the like, and is cut into items before they are read as lines.
    is_document: bool = False
    # Signs or words of the user's own that stand for outcomes. Each is a style of the lines that have it.
    marks: tuple[str, ...] = ()
    # What each style of a line means, such as "struck=no".
    emphasis: tuple[str, ...] = ()

    # For an answer list.
    starts_with_outcome: bool = False

    # For a list of ranges: a comma between digits separates two values.
    commas_separate: bool = False
