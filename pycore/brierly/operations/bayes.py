"""Bayes' rule, one piece of evidence at a time."""

import decimal
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, TypedDict

from brierly.base.arguments import Between, Hint, Label, check, checked
from brierly.base.errors import BrierlyError
from brierly.base.remarks import NoticeJson, Notices
from brierly.model.roles import Probability
from brierly.notation.values import from_text, probabilities_of

# Digits and range to spare, so that no chain overflows or depends on its order.
_ROOMY = decimal.Context(prec=60, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)


_RATIO = Hint((float,), between=Between(0, math.inf), label=Label("The ratio", 0.01))


class Evidence(TypedDict, total=False):
    likelihood_ratio: Annotated[
        float | str, "How many times likelier the evidence is if yes than if no.", _RATIO.between, _RATIO.label
    ]
    p_if_yes: Annotated[
        Probability, "The chance of seeing the evidence if the answer is yes.", Label("The chance if yes")
    ]
    p_if_no: Annotated[Probability, "The chance of seeing the evidence if the answer is no.", Label("The chance if no")]
    label: str


class Step(TypedDict):
    label: str | None
    prior: float
    likelihood_ratio: Annotated[float | None, "Null when it is infinite: the evidence is impossible if no."]
    posterior: float


class Update(TypedDict):
    prior: float
    posterior: float
    steps: list[Step]
    notices: Notices


@checked
def bayes_update(
    prior: Annotated[Probability, "The chance of yes before the evidence.", Label("The prior")],
    evidence: Annotated[
        Sequence[Annotated[Evidence, Label("Evidence")]],
        "Independent pieces: each a likelihood_ratio, or p_if_yes and p_if_no.",
    ],
) -> Update:
    """Update a probability on evidence by Bayes' rule (posterior odds = prior odds × likelihood ratio), step by step.

    >>> bayes_update("20%", [{"likelihood_ratio": 4}])["posterior"]
    0.5
    """
    notices: list[NoticeJson] = []
    start = now = probabilities_of([prior], ["The prior"], notices)[0]
    if start in (0, 1):
        notices.append({"code": "certain-prior", "message": f"No evidence can move a prior of {start:.0%}."})
    steps: list[Step] = []
    with decimal.localcontext(_ROOMY):
        yes = Decimal(repr(start))
        no = 1 - yes
        for number, piece in enumerate(evidence, 1):
            if_yes, if_no = _likelihoods(piece, f"evidence {number}", notices)
            yes, no = yes * if_yes, no * if_no
            if not yes and not no:
                cause = f"Evidence {number} contradicts what was already certain: it cannot happen at {now:.0%}."
                raise BrierlyError("contradiction", cause, "Move the prior, or a likelihood, away from 0% and 100%.")
            ratio = float(if_yes / if_no) if if_no else math.inf
            before, now = now, float(yes / (yes + no))
            label = piece.get("label")
            steps.append(
                {
                    "label": label,
                    "prior": before,
                    "likelihood_ratio": ratio if ratio < math.inf else None,
                    "posterior": now,
                }
            )
    return {
        "prior": start,
        "posterior": now,
        "steps": steps,
        "notices": list({n["message"]: n for n in notices}.values()),
    }


def _likelihoods(piece: Evidence, place: str, notices: list[NoticeJson]) -> tuple[Decimal, Decimal]:
    given = piece.keys() - {"label"}
    if given == {"likelihood_ratio"}:
        typed = piece["likelihood_ratio"]
        ratio = check(from_text(typed, _RATIO), _RATIO, f"The ratio of {place}") if isinstance(typed, str) else typed
        return Decimal(repr(ratio + 0.0)), Decimal(1)
    if given != {"p_if_yes", "p_if_no"}:
        remedy = "Give either a likelihood ratio, or both the chance if yes and the chance if no."
        raise BrierlyError("bad-evidence", f"It is not clear how strong {place} is.", remedy)
    places = [f"The chance of {place} if {side}" for side in ("yes", "no")]
    if_yes, if_no = probabilities_of([piece["p_if_yes"], piece["p_if_no"]], places, notices)
    if not if_yes and not if_no:
        cause = f"The chance of {place} is 0 either way, so it could not have been seen."
        raise BrierlyError("impossible-evidence", cause, "Make at least one of the two more than 0.")
    return Decimal(repr(if_yes)), Decimal(repr(if_no))
