"""Whether a list states its probabilities as headings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from brierly.reading.apply.lists.headings import Outline, has_its_own_probability, outline_of, written_out
from brierly.reading.apply.lists.lines import COMMENT, Line, bare_line, decoded_lines
from brierly.reading.apply.lists.tokens import tokens_of
from brierly.reading.apply.lists.wording import is_amount
from brierly.reading.detect.layout.samples import MAX_TYPED_BYTES, sample_of
from brierly.reading.detect.lists.pattern import find_pattern
from brierly.reading.recipe.layout import Layout

# A quick look, so that other texts pay next to nothing.
_MAY_BE_A_HEADING = re.compile(rb"^[^\d\n,;|]{0,40}\d[\d.,-]{0,6} ?(?:%|percent)[^\d\n,;|]{0,40}$", re.M)


def layout_with_headings(text: bytes) -> Layout | None:
    """Return the list's layout if it has headings such as "## 90%", with mostly bare labels under them."""
    if len(text) > MAX_TYPED_BYTES or not _MAY_BE_A_HEADING.search(text):
        return None
    texts = decoded_lines(text)
    outline = outline_of(texts)
    labels = sum(_is_only_a_label(outline.lines[number]) for number in outline.heading_of)
    if 2 * labels <= len(outline.heading_of) or not _are_headings(outline, texts):
        return None
    written = [written_out(percent, outline.lines[number]) for number, percent in outline.inherited().items()]
    by_text = {line.text: line for line in written}
    pattern = find_pattern([by_text[one] for one in sample_of([line.text for line in written])])
    return Layout(format="typed list", pattern=replace(pattern, has_pairs=False), has_probability_headings=True)


def _is_only_a_label(line: Line) -> bool:
    """Return whether the line has words, and no number that could be a probability."""
    tokens = tokens_of(line.text)
    for at, token in enumerate(tokens):
        if token.is_number and not is_amount(tokens, at):
            ends_the_label = at + 1 == len(tokens) or tokens[at + 1].is_outcome
            if token.is_explicit or (len(token.text) < len("2026") and ends_the_label):
                return False
    has_words = any(not token.is_number and not token.is_outcome for token in tokens)
    return has_words and not has_its_own_probability(line)


def _are_headings(outline: Outline, texts: Sequence[str]) -> bool:
    """Return whether the lone percents head the lines below. One may also answer the question above it."""
    typed = [texts[number - 1] for number in outline.headings]
    if all(COMMENT.match(heading) or bare_line(heading).text.endswith(":") for heading in typed):
        return True
    if len(typed) < 2 or set(outline.heading_of.values()) != set(outline.headings):
        return False
    first = min(outline.headings)
    is_first_line = all(number > first for number in outline.lines)
    return is_first_line or all(line.has_bullet == (number > first) for number, line in outline.lines.items())
