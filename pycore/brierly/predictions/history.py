"""Holding a file against earlier versions of itself, so that nobody improves a forecast after the fact."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from brierly.base.numerals import probability
from brierly.base.phrases import counted, folded, quoted
from brierly.predictions.document import Document, Text
from brierly.predictions.questions import FileProblem, Forecast, Question, error, parse_moment, read_questions, warning
from brierly.predictions.slips import RULE_FIELDS

_REWRITTEN = "rewritten-history"
# Who said what and when. Two forecasts are the same if these are, however their lines are spelled.
Statement = tuple[str, datetime, float, str]


@dataclass(frozen=True)
class Version:
    """A version is what one state of the file says."""

    questions: list[Question]
    updated: Text | None

    @classmethod
    def of(cls, document: Document) -> "Version":
        return cls(read_questions(document)[0], document.front_matter.get("updated"))

    @property
    def updated_on(self) -> date | None:
        moment = parse_moment(self.updated.value) if self.updated else None
        return moment and moment.date()


def rewritten_history(now: Version, earlier: Sequence[Version], today: date) -> list[FileProblem]:
    """Return what has been rewritten since the earlier versions.

    A merge has two of them. It must keep the forecasts of both, and a forecast that either had is not new.
    """
    problems: list[FileProblem] = []
    forerunners: dict[int, list[Question]] = {}
    for version in earlier:
        for old, new in _paired(version.questions, now.questions):
            if new is not None:
                forerunners.setdefault(new.section.line, []).append(old)
            elif old.forecasts:
                gone = f"{quoted(old.section.title)} is gone, with its {counted(len(old.forecasts), 'forecast')}."
                problems.append(error(1, _REWRITTEN, f"{gone} Put it back, and void it if it no longer applies."))
    last_update = max(filter(None, (version.updated_on for version in earlier)), default=None)
    # A slip in the year would otherwise make every later forecast a backdated one.
    last_update = last_update and min(last_update, today)
    for question in now.questions:
        before = forerunners.get(question.section.line, [])
        problems += _on_the_forecasts(question, before, last_update)
        problems += _on_the_rule(question, before)
        problems += _on_the_outcome(question, before)
    if last_update and (now.updated_on is None or now.updated_on < last_update):
        message = f"The earlier version was updated on {last_update}. Keep updated at that date or a later one."
        problems.append(warning(now.updated.line if now.updated else 1, "updated-moved-back", message))
    return problems


def _paired(old: list[Question], new: list[Question]) -> Iterator[tuple[Question, Question | None]]:
    """Yield each old question with its new self: the one with its id, or failing that its title, or else its rule."""
    waiting, free = list(old), {question.section.line: question for question in new}
    for key in (_id_of, _title_of, _rule_of):
        candidates: dict[object, list[Question]] = {}
        for question in reversed(free.values()):
            candidates.setdefault(key(question), []).append(question)
        unpaired = []
        for question in waiting:
            if alike := candidates.get(key(question)):
                yield question, free.pop(alike.pop().section.line)
            else:
                unpaired.append(question)
        waiting = unpaired
    yield from ((question, None) for question in waiting)


def _id_of(question: Question) -> str:
    return question.id


def _title_of(question: Question) -> str:
    return question.section.title


def _rule_of(question: Question) -> tuple[str, ...]:
    return tuple(map(question.section.in_full, RULE_FIELDS))


def _statement(forecast: Forecast) -> Statement:
    return folded(forecast.forecaster), forecast.written_moment, round(forecast.probability, 12), forecast.reason


def _on_the_forecasts(question: Question, before: list[Question], last_update: date | None) -> Iterator[FileProblem]:
    known: Counter[Statement] = Counter()
    for old in before:
        known |= Counter(map(_statement, old.forecasts))
    spellings = {folded(one.forecaster): one.forecaster for old in before for one in old.forecasts}
    added = []
    for forecast in question.forecasts:
        if known[_statement(forecast)] > 0:
            known[_statement(forecast)] -= 1
        else:
            added.append(forecast)
    for who, moment, chance, _ in known.elements():
        was = f"The forecast of {probability(chance)} by {quoted(spellings[who])} on {moment.date()}"
        successors = (one for one in added if (folded(one.forecaster), one.written_moment) == (who, moment))
        if successor := next(successors, None):
            added.remove(successor)
            yield error(successor.line, _REWRITTEN, f"{was} was changed. Put it back as it was, and add a new one.")
        else:
            yield error(question.section.line, _REWRITTEN, f"{was} was removed. Put it back as it was.")
    was_closed = (
        question.status != "open" and bool(before) and all(old.status in ("resolved", "void") for old in before)
    )
    for forecast in added:
        if last_update and forecast.moment.date() < last_update:
            message = f"This forecast is new, but is dated before the earlier version’s last update, on {last_update}."
            yield error(forecast.line, _REWRITTEN, f"{message} Give it the date on which it was added.")
        elif was_closed and not question.is_late(forecast):
            yield error(
                forecast.line, _REWRITTEN, "This forecast is new, but its question was already resolved. Remove it."
            )
    for old in before:
        yield from _on_the_order(question, old)


def _on_the_order(question: Question, old: Question) -> Iterator[FileProblem]:
    """File order decides between forecasts of one day, so to swap two is to change which one counts."""
    last_before = {folded(one.forecaster): _statement(one) for one in old.latest()}
    known, present = set(map(_statement, old.forecasts)), set(map(_statement, question.forecasts))
    for forecast in question.latest():
        earlier_last, statement = last_before.get(folded(forecast.forecaster)), _statement(forecast)
        is_swapped = statement in known and earlier_last in present and statement != earlier_last
        if is_swapped and earlier_last and earlier_last[1].date() == forecast.moment.date():
            message = "This forecast was moved below a later one of the same day. Put them back in their order."
            yield error(forecast.line, _REWRITTEN, message)


def _on_the_rule(question: Question, before: list[Question]) -> Iterator[FileProblem]:
    for name in RULE_FIELDS:
        rules = (old.section.in_full(name) for old in before if old.forecasts)
        if was := next((rule for rule in rules if rule not in ("", question.section.in_full(name))), None):
            message = f"{name} was {quoted(was, 200)} when the forecasts were made."
            line = (question.section.first(name) or question.section).line
            yield error(line, _REWRITTEN, f"{message} Put it back, or void this question and ask a new one.")


def _on_the_outcome(question: Question, before: list[Question]) -> Iterator[FileProblem]:
    closed = (old for old in before if old.status in ("resolved", "void"))
    if old := next((old for old in closed if _ending(old) != _ending(question)), None):
        line = (question.section.first("outcome") or question.section.first("status") or question.section).line
        message = f"This question was {_ending(old)}, and is now {_ending(question)}. Check that this is meant."
        yield warning(line, "changed-outcome", message)


def _ending(question: Question) -> str:
    state = " ".join(filter(None, [question.status or "unreadable", question.outcome]))
    return f"{state} on {question.resolved_on}" if question.resolved_on and question.status != "open" else state
