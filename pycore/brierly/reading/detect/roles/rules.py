"""How well one column suits each role, by its header and its content. Zero or False rules it out."""

from collections.abc import Callable
from dataclasses import dataclass

from brierly.notation.outcome_words import is_yes_or_no
from brierly.reading.detect.roles.profile import Profile, profile_of
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import A_FEW, CLEARLY_MOST, HALF, MOST
from brierly.reading.vocabulary.header_words import FIRM, LOOSE, Heading, heading, log_scale_named_by

_COUNTS_TIME = {"year", "season", "week", "round", "month", "cycle", "age", "n"}
_TEAMS_AND_PLACES = {"home", "away", "team", "club", "opponent", "city", "station", "place", "location", "venue"}
_FREE_TEXT = {"notes", "note", "comment", "comments", "reason", "reasoning", "url", "link"}


@dataclass(frozen=True, eq=False)
class Candidate:
    index: int
    name: str
    heading: Heading
    content: Profile

    def firmness(self, role: str) -> int:
        return self.heading.roles.get(role, 0)

    def suggests(self, *roles: str) -> bool:
        return any(map(self.firmness, roles))

    def has_word(self, *words: str) -> bool:
        return not self.heading.words.isdisjoint(words)


def candidates(table: Table) -> list[Candidate]:
    headings = [heading(name if table.has_header else "") for name in table.names]
    profiles = [profile_of(table, index) for index in range(len(headings))]
    return list(map(Candidate, range(len(headings)), table.names, headings, profiles))


Rule = Callable[[Candidate], float]


def headed_dates(role: str) -> Rule:
    def rule(column: Candidate) -> float:
        content, firmness = column.content, column.firmness(role)
        could_be_day_counts = firmness == FIRM and content.numbers > HALF > content.probabilities
        return firmness if content.is_dates or could_be_day_counts else 0

    return rule


def unheaded_dates(column: Candidate) -> bool:
    is_another_date = column.suggests("deadline", "resolution_date", "question")
    return column.content.is_dates and column.content.numbers < HALF and not is_another_date


def weights(column: Candidate) -> float:
    firmness = column.firmness("weight")
    # A "W" over ones and zeros counts wins.
    if column.suggests("probability") or (firmness == LOOSE and column.content.is_only_outcomes):
        return 0
    return firmness if column.content.share(_starts_as_a_number) >= HALF and not column.content.is_dates else 0


def _starts_as_a_number(text: str) -> bool:
    return text.lstrip("$€£+-.,")[:1].isdigit()


def _headed_as_outcome(column: Candidate, firmness: int) -> bool:
    return column.firmness("outcome") == firmness and not column.suggests("probability", "market")


def _firmly_headed_yes_or_no(column: Candidate) -> bool:
    """Under "Market outcome" or "Predicted result", only the content tells an outcome from a probability."""
    if _headed_as_outcome(column, FIRM):
        return column.content.outcomes >= HALF
    return column.firmness("outcome") == FIRM and column.content.is_only_outcomes


def _loosely_headed_yes_or_no(column: Candidate) -> bool:
    if _headed_as_outcome(column, LOOSE):
        return column.content.outcomes >= HALF
    return column.has_word("correct", "right") and column.content.is_only_outcomes


def _headed_winners(column: Candidate) -> bool:
    return _headed_as_outcome(column, FIRM) and column.content.is_text


def _headed_but_all_open(column: Candidate) -> bool:
    return _headed_as_outcome(column, FIRM) and not column.content.filled and not column.suggests("resolution_date")


def _headed_codes(column: Candidate) -> bool:
    return _headed_as_outcome(column, FIRM) and not column.content.is_dates and len(column.content.counts) <= 3


def _unheaded_yes_or_no(column: Candidate) -> bool:
    return column.content.is_only_outcomes and not column.suggests("probability", "market", "pick")


def _headed_whatever_it_holds(column: Candidate) -> bool:
    return column.suggests("outcome") and not (
        column.suggests("probability", "market", "question") or column.content.is_dates
    )


def _unheaded_mostly_outcomes(column: Candidate) -> bool:
    return not column.heading.roles and column.content.outcomes >= HALF


def _unheaded_two_values(column: Candidate) -> bool:
    content = column.content
    return not column.heading.roles and content.is_text and len(content.words) == 2 and content.filled > 2


# The first rule that any column meets gives the candidates.
OUTCOME_RULES: list[Rule] = [
    _firmly_headed_yes_or_no,
    _loosely_headed_yes_or_no,
    _headed_winners,
    _headed_but_all_open,
    _headed_codes,
    _unheaded_yes_or_no,
    _headed_whatever_it_holds,
    _unheaded_mostly_outcomes,
    _unheaded_two_values,
]


def headed_market(column: Candidate) -> bool:
    """A few prices are enough, so that the other cells get their problems. "Market" over titles is no price."""
    is_empty_market = not column.content.filled and column.heading.roles.keys() == {"market"}
    return column.suggests("market") and (column.content.prices >= A_FEW or is_empty_market)


def headed_probability(column: Candidate) -> bool:
    return column.suggests("probability") and column.content.numbers >= HALF


def unheaded_probability(column: Candidate) -> bool:
    content = column.content
    return content.probabilities >= MOST and not (
        content.is_row_numbers
        or content.is_only_outcomes
        or column.heading.is_derived
        or counts_time(column)
        or column.suggests("market", "question", "group", "cluster", "date")
    )


def logarithms(column: Candidate) -> bool:
    """Return whether the header says that the numbers are log-odds or logarithms of probabilities."""
    return log_scale_named_by(column.name) is not None and column.content.numbers >= HALF


def counts_time(column: Candidate) -> bool:
    return column.has_word(*_COUNTS_TIME)


def is_free_text(column: Candidate) -> bool:
    return column.has_word(*_FREE_TEXT)


def could_be_picks(column: Candidate, outcome: Candidate) -> bool:
    content = column.content
    # Probabilities share 0 and 1 with the outcomes, and are no picks for that.
    is_fractions = content.numbers >= HALF and not content.is_whole_numbers and content.share(str.isdigit) < HALF
    return content.share(is_yes_or_no) >= CLEARLY_MOST or (
        bool(content.words & outcome.content.words) and not is_fractions
    )


def headed_labels(role: str) -> Rule:
    def rule(column: Candidate) -> float:
        content = column.content
        return column.firmness(role) if content.filled and (content.numbers < HALF or content.is_whole_numbers) else 0

    return rule


def forecasters(column: Candidate, has_question: bool) -> float:
    """A loose word such as "name" means people only where values repeat, or another column has the question."""
    firmness = headed_labels("forecaster")(column)
    are_people = column.content.distinct_share <= MOST or (has_question and column.has_word("name", "model"))
    if firmness < FIRM and column.has_word(*_TEAMS_AND_PLACES):
        return 0
    return firmness if firmness == FIRM or (are_people and not column.suggests("question", "group", "market")) else 0


def headed_questions(column: Candidate) -> float:
    """An id tells questions apart better than a title does."""
    firmness = headed_labels("question")(column)
    return firmness + 0.5 if firmness and column.has_word("id") else firmness


def claims(column: Candidate) -> bool:
    """Sentences under "Prediction" or "Market"."""
    return column.content.is_text and column.suggests("probability", "market") and len(column.content.counts) > 2


def unheaded_questions(column: Candidate, least_distinct: float) -> float:
    share = column.content.distinct_share
    return share if column.content.is_text and share > least_distinct and not is_free_text(column) else 0


def titles(column: Candidate) -> bool:
    return column.suggests("question") and column.content.is_text
