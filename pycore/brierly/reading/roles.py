"""Which column plays which role: what the user says, then the header's words, then the content."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from brierly.errors import BrierlyError, Choice
from brierly.options import NO_COLUMN, ReadOptions, Repeats
from brierly.phrases import names, quoted
from brierly.reading.header_words import Heading, heading
from brierly.reading.outcome_words import is_yes_or_no
from brierly.reading.profile import Profile
from brierly.reading.table import Table
from brierly.remarks import Offer

SINGLE_ROLES = ("outcome", "forecaster", "question", "date", "resolution_date", "pick", "cluster", "weight", "group")
ROLES = ("probability", "market", *SINGLE_ROLES)


@dataclass
class Roles:
    """The columns of each role. A role that is present with no columns is settled as absent.

    Two roles are for adapters only: `title` labels a question that has an id, and `withdrawn` ends a forecast.
    """

    columns: dict[str, list[int]] = field(default_factory=dict)
    market_forecasters: list[str] = field(default_factory=list)
    repeats: Repeats = "all"
    open_choices: list[Choice] = field(default_factory=list)

    def one(self, role: str) -> int | None:
        return next(iter(self.columns.get(role, ())), None)

    def role_of(self, index: int) -> str | None:
        return next((role for role, columns in self.columns.items() if index in columns), None)


def apply_options(table: Table, roles: Roles, options: ReadOptions) -> None:
    """What the user names replaces what an adapter found."""
    asked: dict[str, list[int]] = {}
    for role in ROLES:
        given: str | Sequence[str] | None = getattr(options, role)
        if not given:
            continue
        asked[role] = []
        if role == "market":
            roles.market_forecasters = []
        for name in dict.fromkeys([given] if isinstance(given, str) else given):
            index = _named_column(table, name)
            if index is not None:
                asked[role] += [index] * (index not in asked[role])
            elif role == "market" and name != NO_COLUMN:
                roles.market_forecasters.append(name)
            elif name != NO_COLUMN:
                cause = f"No column is named {quoted(name)}."
                raise BrierlyError("unknown-column", cause, choices=[which_column(role, table.names)])
    for index in set(asked.get("outcome", ())) & set(asked.get("probability", ())):
        cause = f"{quoted(table.names[index])} cannot be both the probability and the outcome."
        raise BrierlyError("same-column", cause, "Choose another column for one of them.")
    roles.columns = asked | {role: columns for role, columns in roles.columns.items() if role not in asked}


def which_column(role: str, candidates: Sequence[str]) -> Choice:
    return Choice(role, f"Which column is the {role.replace('_', ' ')}?", candidates)


def _named_column(table: Table, name: str) -> int | None:
    index = table.find(name)
    if index is None and name.isascii() and name.isdigit() and len(name) < 5 and 1 <= int(name) <= len(table.names):
        return int(name) - 1
    return index


class Finder:
    """Fills in the roles that are still open."""

    def __init__(self, table: Table, roles: Roles) -> None:
        self.table, self.roles = table, roles
        self.profiles = table.profiles
        self.headings = [heading(name if table.has_header else "") for name in table.names]
        self.undecided: set[int] = set()

    def find(self) -> None:
        if not self.table.has_header:
            self._plain_order()
        self._dates()
        self._settle(
            "weight", lambda h, p: h.roles.get("weight", 0) * (p.numbers >= 0.5 and "probability" not in h.roles)
        )
        self._outcome()
        self._probabilities()
        self._pick()
        self._labels()

    def _free(self, test: Callable[[Heading, Profile], object]) -> list[int]:
        taken = {index for columns in self.roles.columns.values() for index in columns} | self.undecided
        return [i for i in range(len(self.headings)) if i not in taken and test(self.headings[i], self.profiles[i])]

    def _names(self, columns: list[int]) -> list[str]:
        return [self.table.names[index] for index in columns]

    def _settle(self, role: str, firmness: Callable[[Heading, Profile], float]) -> None:
        """The role goes to the free column that suits it best, the leftmost of equals."""
        if role not in self.roles.columns and (columns := self._free(firmness)):
            self.roles.columns[role] = [max(columns, key=lambda i: firmness(self.headings[i], self.profiles[i]))]

    def _settle_or_ask(self, role: str, candidates: list[int]) -> None:
        if len(candidates) > 1:
            self.undecided.update(candidates)
            self.roles.open_choices.append(which_column(role, self._names(candidates)))
        elif candidates:
            self.roles.columns[role] = candidates

    def _plain_order(self) -> None:
        """Probability, outcome, markets: wherever that reads validly, after any labels."""
        if self.roles.columns.keys() & {"probability", "outcome"}:
            return
        profiles = self.profiles
        best = max((profile.outcomes for profile in profiles), default=0)
        for at in range(len(profiles) - 1):
            first, second = profiles[at : at + 2]
            is_pick_form = at > 0 and second.is_text and bool(second.words & profiles[at - 1].words)
            reads_as_outcomes = second.outcomes >= min(best, 0.5) and (
                best > 0 or second.numbers < 0.5 or second.words <= {"0.5"}
            )
            outcome_comes_first = first.outcomes == 1 and second.outcomes < 1 and second.probabilities == 1
            looks_numbered = first.is_row_numbers and second.outcomes < 1 and len(profiles) > 2
            if (
                first.numbers >= 0.5
                and (reads_as_outcomes or is_pick_form)
                and not (outcome_comes_first or looks_numbered)
            ):
                earlier = self._free(lambda _, p: p.probabilities >= 0.9 and not p.is_whole_numbers)
                if not any(index < at for index in earlier):
                    self.roles.columns |= {"probability": [at], "outcome": [at + 1]}
                return

    def _dates(self) -> None:
        def dated(role: str) -> Callable[[Heading, Profile], float]:
            return lambda h, p: (
                h.roles.get(role, 0) * (p.is_dates or (p.numbers > 0.5 > p.probabilities and h.roles.get(role) == 2))
            )

        self._settle("resolution_date", dated("resolution_date"))
        self._settle("date", dated("date"))
        self._settle(
            "date",
            lambda h, p: (
                p.is_dates and not h.roles.keys() & {"deadline", "resolution_date", "question"} and p.numbers < 0.5
            ),
        )

    def _outcome(self) -> None:
        if "outcome" in self.roles.columns:
            return

        def named(h: Heading, firmness: int) -> bool:
            return h.roles.get("outcome") == firmness and not h.roles.keys() & {"probability", "market"}

        tests: list[Callable[[Heading, Profile], object]] = [
            lambda h, p: h.roles.get("outcome") == 2 and p.outcomes >= 0.5 and (named(h, 2) or p.is_only_outcomes),
            lambda h, p: named(h, 1) and p.outcomes >= 0.5,
            lambda h, p: named(h, 2) and p.is_text,
            lambda h, p: named(h, 2) and not p.filled and "resolution_date" not in h.roles,
            lambda h, p: named(h, 2) and not p.is_dates and len(p.counts) <= 3,
            lambda h, p: p.is_only_outcomes and not h.roles.keys() & {"probability", "market", "pick"},
            lambda h, p: (named(h, 2) or named(h, 1)) and "question" not in h.roles and not p.is_dates,
            lambda h, p: not h.roles and p.outcomes >= 0.5,
            lambda h, p: not h.roles and p.is_text and len(p.words) == 2 and p.filled > 2,
        ]  # fmt: skip
        candidates = next(filter(None, map(self._free, tests)), [])
        self._settle_or_ask("outcome", candidates)
        if len(candidates) == 1 and "outcome" not in self.headings[candidates[0]].roles:
            text = f"{names(self._names(candidates))} was taken as the outcome, going by its values."
            self.table.remarks.notice("guessed-outcome", text)

    def _probabilities(self) -> None:
        markets = self._free(
            lambda h, p: (
                "market" in h.roles and (p.numbers >= 0.5 or (not p.filled and not h.roles.keys() - {"market"}))
            )
        )
        if "probability" not in self.roles.columns:
            self._own_probabilities(markets)
        if "market" in self.roles.columns:
            return
        outcome = self.roles.one("outcome")
        if not self.table.has_header and outcome is not None:
            after = max([outcome, *self.roles.columns.get("probability", [])])
            markets = [i for i in self._free(lambda _, p: p.numbers > 0 and not p.is_dates) if i > after]
            markets = [i for i in markets if self.profiles[i].numbers >= 0.5 or i == after + 1]
        self.roles.columns["market"] = [index for index in markets if index in self._free(lambda _h, _p: True)]

    def _own_probabilities(self, markets: list[int]) -> None:
        headed = self._free(lambda h, p: "probability" in h.roles and p.numbers >= 0.5)
        headed = [i for i in headed if self.profiles[i].probabilities >= 0.5] or headed
        headed = [i for i in headed if not self.profiles[i].is_only_outcomes] or headed
        if headed:
            return self._settle_or_ask("probability", headed)
        unheaded = self._free(
            lambda h, p: (
                p.probabilities >= 0.6
                and not (h.is_derived or p.is_row_numbers or p.is_only_outcomes)
                and not h.words & {"year", "season", "week", "round", "month", "cycle", "age", "n"}
                and not h.roles.keys() & {"market", "question", "group", "cluster", "date"}
            )
        )
        # Whole numbers beside fractions are counts of something, not percents.
        fractional = [i for i in unheaded if not self.profiles[i].is_whole_numbers]
        if fractional and len(fractional) < len(unheaded):
            dropped = [i for i in unheaded if i not in fractional]
            text = f"{names(self._names(dropped))} holds whole numbers only, and was not read as probabilities."
            self.table.remarks.notice("ignored-column", text)
        unheaded = fractional or unheaded
        if not self.table.has_header and (outcome := self.roles.one("outcome")) is not None:
            unheaded = [i for i in unheaded if i < outcome] or unheaded[:1]
        found = unheaded or self._free(lambda h, p: "probability" in h.roles and not p.is_dates)[:1] or markets
        if not found and len(self.profiles) == 2 and not self.undecided:
            found = self._free(lambda _, p: not p.is_dates)[:1]
        if found:
            self.roles.columns["probability"] = found
        if len(found) == 1 and self.table.has_header and "probability" not in self.headings[found[0]].roles:
            text = f"{names(self._names(found))} was taken as the probability, going by its values."
            self.table.remarks.notice("guessed-probability", text)
        return None

    def _pick(self) -> None:
        outcome, probability = self.roles.one("outcome"), self.roles.one("probability")
        if "pick" in self.roles.columns or outcome is None or probability is None:
            return
        results = self.profiles[outcome]

        def could_be_picks(p: Profile) -> bool:
            return p.share(is_yes_or_no) >= 0.75 or bool(p.words & results.words)

        if not self.table.has_header:
            self._settle(
                "pick",
                lambda _, p: (
                    p is self.profiles[probability - 1] and probability > 0 and could_be_picks(p) and p.numbers < 0.5
                ),
            )
            return
        self._settle(
            "pick", lambda h, p: p.filled and (h.roles.get("pick") == 2 or ("pick" in h.roles and could_be_picks(p)))
        )
        loosely_named = self._free(lambda h, p: ("probability" in h.roles or "answer" in h.words) and could_be_picks(p))
        if "pick" in self.roles.columns or not loosely_named:
            return
        # A classifier's label beside its probability of yes is no pick; confidence never falls under half.
        if (
            self.headings[probability].words & {"confidence", "conf", "certainty"}
            or self.profiles[probability].never_under_half
        ):
            self.roles.columns["pick"] = loosely_named[:1]
        else:
            name = self.table.names[loosely_named[0]]
            text = f"{quoted(name)} was not used: each probability was read as the chance of yes, not of a pick."
            self.table.remarks.notice("unused-pick", text, Offer("Read it as the pick", "pick", name))

    def _labels(self) -> None:
        def named(role: str) -> Callable[[Heading, Profile], float]:
            return lambda h, p: h.roles.get(role, 0) * (p.filled > 0 and (p.numbers < 0.5 or p.is_whole_numbers))

        def forecaster(h: Heading, p: Profile) -> float:
            firmness = named("forecaster")(h, p)
            repeats = p.distinct_share <= 0.6 or (h.words & {"name", "model"} and self._free(named("question")))
            return (
                firmness if firmness == 2 or (repeats and not h.roles.keys() & {"question", "group", "market"}) else 0
            )

        self._settle("cluster", named("cluster"))
        if len(self.roles.columns.get("probability", ())) < 2:
            self._settle("forecaster", forecaster)
        self._settle("group", named("group"))
        self._settle(
            "question", lambda h, p: named("question")(h, p) and named("question")(h, p) + 0.5 * ("id" in h.words)
        )
        self._settle(
            "question",
            lambda h, p: (p.is_text and h.roles.keys() & {"probability", "market"} and len(p.counts) > 2 and 1) or 0,
        )
        remarks = {"notes", "note", "comment", "comments", "reason", "reasoning", "url", "link"}
        unrepeated = 0.9 if self.table.has_header else 0
        self._settle(
            "question",
            lambda h, p: p.is_text and p.distinct_share > unrepeated and not h.words & remarks and p.distinct_share,
        )
        question = self.roles.one("question")
        if question is not None and "id" in self.headings[question].words:
            self._settle("title", lambda h, p: "question" in h.roles and p.is_text)
