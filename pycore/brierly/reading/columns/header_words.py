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
    "resultaat uitslag utfall udfald"
)
_MAYBE_OUTCOME = _words("resolved correct right hit success win status answer label target true y o event replicated")
_BEING_RIGHT = _words("correct right hit success")
VENUES = _words("kalshi polymarket predictit manifold betfair smarkets pinnacle metaculus")
_MARKET = VENUES | _words(
    "market markets mkt price bookmaker bookie bookies sportsbook vegas implied odds moneyline crowd community "
    "consensus markt marche mercado mercato marknad marked"
)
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

    @property
    def is_derived(self) -> bool:
        """Whether it names a number that is no probability: an error, a volume, an id."""
        return bool(self.words & _DERIVED)


def heading(name: str) -> Heading:
    return _heading(name[:80])


def means_being_right(name: str) -> bool:
    return bool(heading(name).words & _BEING_RIGHT)


@lru_cache(maxsize=4096)
def _heading(name: str) -> Heading:
    plain = unaccented(name)
    # Both ways, so that "WinProbability" is two words and "PredictIt" is still one.
    words = frozenset(re.findall(r"[a-z]+", f"{plain} {re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', plain)}".lower()))
    # "yes/no" and "(y/n)" describe values; they name no column.
    if (words & {"yes", "y"} and words & {"no", "n"}) or re.search(r"\d ?= ?no", plain, re.I):
        words -= {"no"}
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
    return Heading(words, roles)


def roles_named(cells: list[str]) -> set[str]:
    """The roles that a row would name if it were the header, at most one for each cell."""
    named: set[str] = set()
    for cell in cells:
        roles = heading(cell).roles
        if fresh := sorted(roles.keys() - named, key=lambda role: (-roles[role], role != "probability")):
            named.add(fresh[0])
    return named
