"""What a reader sees of some markup: nothing in a closed fold, a tooltip or a list of options."""

import re
from html.parser import HTMLParser

_EMPTY_TAGS = ("input", "br", "meta")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pieces, self._open = [], [(True, False)]

    def handle_starttag(self, tag, attrs):
        attributes, (is_seen, shows_its_summary) = dict(attrs), self._open[-1]
        is_seen |= tag == "summary" and shows_its_summary
        is_seen &= tag not in ("title", "option", "style") and "unseen" not in (attributes.get("class") or "")
        is_closed = tag == "details" and "open" not in attributes
        if tag not in _EMPTY_TAGS:
            self._open.append((is_seen and not is_closed, is_seen and is_closed))

    def handle_endtag(self, tag):
        if tag not in _EMPTY_TAGS:
            self._open.pop()

    def handle_data(self, data):
        if self._open[-1][0]:
            self.pieces.append(data)


def visible_text(markup):
    reader = _Reader()
    reader.feed(markup)
    return " ".join(" ".join(reader.pieces).split())


def word_count(markup):
    """A number counts as a word, and a dash or an arrow does not."""
    return sum(bool(re.search(r"\w", word)) for word in visible_text(markup).split())
