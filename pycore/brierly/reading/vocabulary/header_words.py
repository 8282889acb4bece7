"""The role that the words of a header suggest. The column's content has the last word."""

import re
from dataclasses import dataclass
from functools import lru_cache

from brierly.base.phrases import unaccented


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LOOSE, FIRM = 1, 2
_PROBABILITY = _words(
    "probability probabilities prob probs proba p chance chances likelihood confidence conf credence certainty "
    "forecast forecasts forecasted fcst prediction predictions predicted pred estimate guess belief pop yhat phat "
    "wahrscheinlichkeit prognose vorhersage probabilite prevision probabilidad pronostico probabilita previsione "
    "probabilidade previsao kans waarschijnlijkheid voorspelling sannolikhet sandsynlighed sannsynlighet"
)
_OUTCOME = _words(
    "outcome outcomes result results resolution happened happen occurred actual actuals observed observation obs "
    "truth won winner realized realised ergebnis ausgang eingetreten resultat resultado risultato esito uitkomst "
    "resultaat uitslag utfall udfald ftr"
)
_MAYBE_OUTCOME = _words("resolved correct right hit success win status answer label target true y o event replicated")
_BEING_RIGHT = _words("correct right hit success")
VENUES = _words("kalshi polymarket predictit manifold betfair smarkets pinnacle metaculus")
_MARKET = VENUES | _words(
    "market markets mkt price bookmaker bookie bookies sportsbook vegas implied odds moneyline crowd community "
    "consensus markt marche mercado mercato marknad marked"
)
_BOOKMAKERS = _words(
    "draftkings fanduel betmgm caesars bwin ladbrokes unibet betway bovada matchbook hypermind augur iem gjopen"
)
# Names that a typed price may stand behind, and that a forecaster is unlikely to have.
MARKET_NAMES = (
    VENUES
    | _BOOKMAKERS
    | _words(
        "market markets mkt bookmaker bookmakers bookie bookies book books sportsbook vegas crowd community consensus "
        "poly bet365 b365 exchange markt mercado"
    )
)
_HINTS_OF_A_MARKET = MARKET_NAMES | _words("bet betting line closing sharp spread mid bid ask")
# Words that add nothing to the name of a role.
_NEUTRAL = _words("the of a it did yes no y n is my mine own our i in pct percent final true value to event")
_SIDES = [
    (_words("home host hosts"), _words("away visitor visitors road guest")),
    (_words("dem dems democrat democrats democratic d"), _words("rep reps republican republicans gop r")),
    (_words("yes true positive pos"), _words("no not false negative neg")),
    (_words("win wins won winning"), _words("lose loss loses lost losing")),
    (_words("pass passed success survive survived survival"), _words("fail failed failure death died")),
    (_words("over up"), _words("under down")),
    (_words("favourite favorite fav"), _words("underdog dog")),
    (_words("rain wet"), _words("dry")),
    (_words("1 a"), _words("2 b")),
]
_OWN = _words("my mine own our")
_DERIVED = _words(
    "brier error err loss squared sq diff difference edge gap volume count rank profit pnl stake liquidity spread "
    "id url link number num no nr index size stddev std sd variance"
)
_DATE = _words("date day time timestamp datetime created made when datum fecha data dato forecastdate")
_RESOLVED = _words("resolved resolution resolve close closed closes settled outcome result")
_BY_WORD = {
    "weight": _words("weight weights wt w weighting importance gewicht poids peso vikt"),
    "cluster": _words("cluster clusters"),
    "pick": _words("pick picks picked choice call side selection tipp"),
    "option": _words("option options choices candidate candidates nominee runner horse"),
    "forecaster": _words(
        "forecaster forecasters user username who person author participant player agent bot predictor analyst "
        "expert respondent contestant model method source version name prognostiker"
    ),
    "group": _words(
        "group groups tag tags category categories topic topics domain theme kategorie categorie categoria"
    ),
    "question": _words(
        "question questions q qid title event race claim statement description match game item finding contract "
        "frage pregunta domanda pergunta vraag fraga sporsmal ereignis evento"
    ),
}
_WEAK = _words("model method source version name w description title item side call")


@dataclass(frozen=True)
class Heading:
    """`roles` maps each role that the words suggest to how firmly: FIRM for its name, LOOSE for a synonym."""

    words: frozenset[str]
    roles: dict[str, int]
    parts: tuple[str, ...]

    @property
    def is_derived(self) -> bool:
        """Whether it names a number that is no probability: an error, a volume, an id."""
        return bool(self.words & _DERIVED)

    def says_only(self, role: str) -> bool:
        """Whether it is the plain name of the probability or the outcome, unlike "Met Office forecast"."""
        known = _PROBABILITY | {"score", "hat"} if role == "probability" else _OUTCOME | {"came"}
        return self.roles.get(role) == FIRM and all(word in known or word in _NEUTRAL for word in self.parts)


def heading(name: str) -> Heading:
    return _heading(name[:80])


def name_parts(name: str) -> list[str]:
    """The words and numbers of a name, however they are joined."""
    return re.findall(r"[a-z]+|[0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented(name[:80])).lower())


def hints_at_a_market(name: str) -> bool:
    return not _HINTS_OF_A_MARKET.isdisjoint([*heading(name).words, *re.findall(r"[a-z0-9]+", name.lower())])


def sides_between(one: str, other: str) -> int:
    """1 when two names speak of the same side, −1 of opposite sides, as `away_prob` and `home_win` do, and else 0."""
    names = [set(name_parts(re.sub(r"\(.*[-=/–].*\)", "", name))) for name in (one, other)]
    for this, that in _SIDES:
        first, second = (bool(words & this) - bool(words & that) for words in names)
        if first and second:
            return first * second
    return 0


def numbers_its_options(cells: list[str]) -> bool:
    """As a header with `1,X,2` or `0,1,2` in it does."""
    numbers = [cell.lower() for cell in cells if (cell and not any(map(str.isalpha, cell))) or cell.lower() == "x"]
    counts = (list(map(str, range(start, start + max(3, len(numbers))))) for start in (0, 1))
    return numbers in (["1", "x", "2"], *counts) and bool(roles_named(cells))


def means_being_right(name: str) -> bool:
    return bool(heading(name).words & _BEING_RIGHT)


# Small, since the first row of each new input passes through here too.
@lru_cache(maxsize=128)
def _heading(name: str) -> Heading:
    plain = unaccented(name)
    # Both ways, so that "WinProbability" is two words and "PredictIt" is still one.
    words = frozenset(re.findall(r"[a-z]+", f"{plain} {re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', plain)}".lower()))
    # "yes/no" and "(y/n)" describe values; they name no column.
    if (words & {"yes", "y"} and words & {"no", "n"}) or re.search(r"\d ?= ?no", plain, re.I):
        words -= {"no"}
    # Beside these, "no" and "loss" name a side, and not a number or a score.
    if words & {"p", "prob", "proba", "probability", "chance"} and "log" not in words:
        words -= {"no", "loss"}
    if len(words) > 2:
        words -= {"w", "o", "q"}
    roles = {role: FIRM if words & known - _WEAK else LOOSE for role, known in _BY_WORD.items() if words & known}
    if not words & _DERIVED:
        if words & _MARKET and not words & _OWN:
            roles["market"] = FIRM
        elif words & (_PROBABILITY | _MARKET) or {"y", "score"} <= words or {"y", "hat"} <= words:
            roles["probability"] = FIRM
    if words & _OUTCOME or {"y", "true"} <= words or {"came", "true"} <= words:
        roles["outcome"] = FIRM
    elif words & _MAYBE_OUTCOME and "probability" not in roles:
        roles["outcome"] = LOOSE
    if words & _RESOLVED:
        deadline = words & {"by", "deadline", "due", "scheduled"}
        roles["deadline" if deadline else "resolution_date"] = FIRM if words & (_DATE | {"at", "on"}) else LOOSE
    elif words & {"deadline", "due", "end", "expiry"}:
        roles["deadline"] = FIRM
    elif words & _DATE:
        roles["date"] = FIRM if words & (_PROBABILITY | {"date", "timestamp"}) else LOOSE
    return Heading(words, roles, tuple(word for word in name_parts(name) if not word.isdigit()))


def roles_named(cells: list[str]) -> set[str]:
    """The roles that a row would name if it were the header, at most one for each cell."""
    named: set[str] = set()
    for cell in cells:
        roles = heading(cell).roles
        if fresh := sorted(roles.keys() - named, key=lambda role: (-roles[role], role != "probability")):
            named.add(fresh[0])
    return named


def names_a_market(name: str) -> bool:
    return "market" in heading(name).roles or hints_at_a_market(name)


def log_scale_named_by(name: str) -> str | None:
    """Return the scale that a header such as `logit` or `log_prob` states."""
    words = " ".join(name_parts(name))
    if re.search(r"\b(logits?|log ?odds)\b", words):
        return "log-odds"
    return "log-probability" if re.search(r"\b(log|ln) ?(probs?|probability|p)\b", words) else None
