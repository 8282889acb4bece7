"""Give the roles that are still open to columns: by the header's words, then by content."""

from dataclasses import replace
from functools import partial

from brierly.base.errors import Choice, which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.roles import USER_ROLES
from brierly.reading.detect.layout.pairs import ask_about_pairs
from brierly.reading.detect.roles import relations, rules
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.profile import Profile
from brierly.reading.detect.roles.rules import Candidate, Rule
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import FEW_VALUES, HALF, NEARLY_ALL
from brierly.reading.vocabulary.header_words import FIRM


def find_roles(table: Table, settled: Roles, remarks: Remarks) -> Roles:
    if settled.columns.keys() >= USER_ROLES.keys():
        return settled
    finder = _Finder(table, settled, remarks)
    finder.find()
    return replace(settled, columns=finder.given, open_choices=finder.open_choices, yes=finder.yes)


class _Finder:
    def __init__(self, table: Table, settled: Roles, remarks: Remarks) -> None:
        self.given, self.remarks, self.has_header = dict(settled.columns), remarks, table.has_header
        self.table, self.yes = table, settled.yes
        self.open_choices: list[Choice] = []
        self.columns = rules.candidates(table)
        self.undecided: set[int] = set()

    def find(self) -> None:
        """Roles that are hard to mistake go first, which leaves fewer candidates for the others."""
        if not self.has_header and not self.given.keys() & {"probability", "outcome"}:
            self._plain_order()
        self._give("resolution_date", rules.headed_dates("resolution_date"))
        self._give("date", rules.headed_dates("date"))
        self._give("date", rules.unheaded_dates)
        if date := self._holder("date"):
            self._give("time", lambda c: (c.suggests("date") or c.index == date.index + 1) and c.content.is_times)
        self._give("weight", rules.weights)
        for role, find in (
            ("status", self._status),
            ("outcome", self._outcome),
            ("probability", self._probability),
            ("market", self._markets),
            ("pick", self._pick),
        ):
            if role not in self.given:
                find()
        self._labels()

    def _free(self, rule: Rule = bool) -> list[Candidate]:
        taken = {index for columns in self.given.values() for index in columns} | self.undecided
        return [column for column in self.columns if column.index not in taken and rule(column)]

    def _holder(self, role: str) -> Candidate | None:
        return next((self.columns[index] for index in self.given.get(role, ())), None)

    def _assign(self, role: str, columns: list[Candidate]) -> None:
        if columns:
            self.given[role] = [column.index for column in columns]

    def _give(self, role: str, rule: Rule) -> None:
        """An open role goes to the free column that suits it best, the leftmost of equals."""
        if role not in self.given and (columns := self._free(rule)):
            self._assign(role, [max(columns, key=rule)])

    def _assign_or_ask(self, role: str, candidates: list[Candidate]) -> None:
        if len(candidates) > 1:
            self.undecided.update(column.index for column in candidates)
            self.open_choices.append(which_column(role, [column.name for column in candidates]))
        else:
            self._assign(role, candidates)

    def _point_out_guess(self, role: str, found: list[Candidate]) -> None:
        if len(found) == 1 and not found[0].suggests(role):
            text = f"{quoted(found[0].name)} was taken as the {role}, going by its values."
            self.remarks.notice(f"guessed-{role}", text)

    def _plain_order(self) -> None:
        """Probability, outcome, markets: wherever that reads validly, after any labels."""
        contents = [column.content for column in self.columns]
        best_outcomes = max((content.outcomes for content in contents), default=0)
        for at in range(len(contents) - 1):
            if _is_plain_pair(contents, at, best_outcomes):
                earlier = self._free(lambda c: c.content.probabilities >= NEARLY_ALL and not c.content.is_whole_numbers)
                if not any(column.index < at for column in earlier):
                    self.given |= {"probability": [at], "outcome": [at + 1]}
                return

    def _status(self) -> None:
        named = self._holder("outcome")
        others = [named] if named else self._free()
        self._give("status", lambda column: relations.is_status(self.table, column, others, named is not None))

    def _outcome(self) -> None:
        candidates = next(filter(None, map(self._free, rules.OUTCOME_RULES)), [])
        self._assign_or_ask("outcome", candidates)
        self._point_out_guess("outcome", candidates)

    def _probability(self) -> None:
        if headed := self._free(rules.headed_probability):
            headed = [column for column in headed if column.content.probabilities >= HALF] or headed
            headed = [column for column in headed if not column.content.is_only_outcomes] or headed
            # A model's 0 or 1 is its decision, and the fractions beside it are its forecasts.
            fractions = [column for column in self._free(rules.unheaded_probability) if column.content.has_fractions]
            if not (fractions and all(column.content.is_only_outcomes for column in headed)):
                self._assign_or_ask("probability", self._one_side(headed))
                return
        found = (
            self._unheaded_probabilities()
            or self._free(rules.logarithms)[:1]
            or self._free(lambda column: column.suggests("probability") and not column.content.is_dates)[:1]
            or self._free(rules.headed_market)
        )
        if not found and len(self.columns) == 2 and not self.undecided:
            found = self._free(lambda column: not column.content.is_dates and not column.suggests("question"))[:1]
        found = self._one_side(self._without_scores(found))
        if len(found) == 2 and not self.has_header and self.columns[0].content.is_text and "market" not in self.given:
            self._assign("market", [found.pop()])
            ask_about_pairs(found[0].name, self.table.names[self.given["market"][0]], self.remarks)
        if len(found) == 2 and relations.are_complements(self.table, *found):
            self._assign_or_ask("probability", found)
            return
        self._assign("probability", found)
        if self.has_header:
            self._point_out_guess("probability", found)

    def _one_side(self, found: list[Candidate]) -> list[Candidate]:
        """Two columns that add up to 1 are one forecast: that of the side which the outcome speaks of."""
        outcome = self._holder("outcome")
        if len(found) != 2 or outcome is None or not relations.are_complements(self.table, *found):
            return found
        side, self.yes = relations.side_of_yes(found, outcome, self.yes)
        if side:
            text = f"{names([column.name for column in found])} add up to 100%, so they are one forecast"
            self.remarks.notice("two-sides", f"{text}, and {quoted(side.name)} was scored.")
        return [side] if side else found

    def _without_scores(self, found: list[Candidate]) -> list[Candidate]:
        if (outcome := self._holder("outcome")) is None or not 1 < len(found) <= FEW_VALUES:
            return found
        scores = relations.scores_among(self.table, found, outcome)
        kept = [column for column in found if column not in scores]
        if scores:
            text = (
                f"{names([c.name for c in scores])} follows from the other columns, as a score does, and was not used."
            )
            answers = [Answer("It is a forecaster too", {"probability": [column.name for column in found]})]
            answers += [Answer(f"Score {quoted(c.name)} instead", {"probability": [c.name]}) for c in scores]
            self.remarks.doubt("derived-column", f"{text} Is that right?", answers, "Yes")
        return kept

    def _unheaded_probabilities(self) -> list[Candidate]:
        found = self._free(rules.unheaded_probability)
        fractions = [column for column in found if column.content.has_fractions]
        if fractions and (counts := [c for c in found if c.content.is_counts and not self._explains(c, fractions)]):
            found = [column for column in found if column not in counts]
            text = f"Whole numbers beside fractions were not read as probabilities: {names([c.name for c in counts])}."
            everyone = [column.name for column in self.columns if column in found or column in counts]
            self.remarks.notice("ignored-column", text, Answer("Score them too", {"probability": everyone}))
        if not self.has_header and (outcome := self._holder("outcome")):
            return [column for column in found if column.index < outcome.index] or found[:1]
        return found

    def _explains(self, percents: Candidate, fractions: list[Candidate]) -> bool:
        outcome = self._holder("outcome")
        return any(relations.follows_from(self.table, column, percents, outcome) for column in fractions[:FEW_VALUES])

    def _markets(self) -> None:
        outcome = self._holder("outcome")
        if self.has_header or outcome is None:
            self._assign("market", self._free(rules.headed_market))
            return
        last = max([outcome.index, *self.given.get("probability", [])])
        later = self._free(lambda c: c.index > last and c.content.prices > 0 and not c.content.is_dates)
        self._assign("market", [c for c in later if c.content.prices >= HALF or c.index == last + 1])

    def _pick(self) -> None:
        outcome, probability = self._holder("outcome"), self._holder("probability")
        if outcome is None or probability is None:
            return
        possible = self._free(lambda column: rules.could_be_picks(column, outcome))
        if not self.has_header:
            self._assign("pick", [c for c in possible if c.index == probability.index - 1 and c.content.numbers < HALF])
            return
        # Beside a probability of yes, a "side" is only the bet that was placed.
        is_of_yes = outcome.content.outcomes >= HALF and (
            probability.has_word("yes") or not probability.content.never_under_half
        )
        sides = [c for c in possible if not (is_of_yes and c.content.is_only_outcomes)]
        self._give("pick", lambda c: c.content.filled and c.firmness("pick") >= (1 if c in sides else FIRM))
        loose = [column for column in possible if column.suggests("probability", "pick") or column.has_word("answer")]
        if "pick" in self.given or not loose:
            return
        # A classifier's label beside its probability of yes is no pick; confidence never falls under half.
        is_confidence = probability.has_word("confidence", "conf", "certainty") or probability.content.never_under_half
        is_label = is_of_yes and relations.follows_the_probability(self.table, loose[0], probability)
        if is_confidence and not probability.has_word("yes") and not is_label:
            self._assign("pick", loose[:1])
            return
        text = f"{quoted(loose[0].name)} was not used: each probability was read as the chance of yes, not of a pick."
        answer = Answer("It is for the pick", {"pick": loose[0].name})
        if probability.has_word("yes") or is_label:
            self.remarks.notice("unused-pick", text, answer)
        else:
            self.remarks.doubt("unused-pick", f"{text} Is that right?", [answer], "Yes", is_notice=True)

    def _labels(self) -> None:
        self._give("cluster", rules.headed_labels("cluster"))
        if len(self.given.get("probability", ())) < 2:
            people = partial(rules.forecasters, has_question=bool(self._free(rules.headed_questions)))
            self._give("forecaster", lambda c: 0 if relations.names_teams(c, self.columns) else people(c))
        self._give("group", rules.headed_labels("group"))
        self._give("question", rules.headed_questions)
        if outcome := self._holder("outcome"):
            self._give("question", lambda column: relations.is_repeating_id(self.table, column, outcome))
        self._give("question", rules.claims)
        self._give("question", partial(rules.unheaded_questions, least_distinct=NEARLY_ALL if self.has_header else 0))
        if (question := self._holder("question")) and question.has_word("id"):
            self._give("title", rules.titles)


def _is_plain_pair(contents: list[Profile], at: int, best_outcomes: float) -> bool:
    """Whether this column and the next read as probability and outcome."""
    first, second = contents[at : at + 2]
    follows_a_pick = at > 0 and second.is_text and bool(second.words & contents[at - 1].words)
    if best_outcomes:
        reads_as_outcomes = second.outcomes >= min(best_outcomes, HALF)
    else:
        reads_as_outcomes = second.numbers < HALF or second.words <= {"0.5"}
    outcome_comes_first = first.outcomes == 1 and second.outcomes < 1 and second.probabilities == 1
    is_numbering = first.is_row_numbers and second.outcomes < 1 and len(contents) > 2
    return first.numbers >= HALF and (reads_as_outcomes or follows_a_pick) and not (outcome_comes_first or is_numbering)
