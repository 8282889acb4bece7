"""The probabilities that a set of odds implies, with the bookmaker's margin taken out."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, TypedDict

import numpy as np

from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.base.numerals import percent
from brierly.base.phrases import listing
from brierly.base.remarks import NoticeJson, Notices
from brierly.model.arrays import Floats
from brierly.model.options import MarginMethod
from brierly.notation.odds import NOTATION_NAMES, Notation, OddsFormat, Quote, parse_quote
from brierly.notation.values import as_written, separated, without_noise
from brierly.operations.convert import FormatArgument, Odds
from brierly.scoring.margins import HIGHEST_TOTAL, LOWEST_TOTAL, without_margin

_FORMATS_FOR_BARE_NUMBERS: tuple[Notation, ...] = ("probability", "percent", "decimal", "american", "fractional")


class Implied(TypedDict):
    read_as: list[Notation]
    implied: Annotated[list[float], "Each outcome's probability with the margin still in it."]
    total: float
    overround: Annotated[float, "total − 1: the margin."]
    normalized: Annotated[list[float], "The probabilities without the margin. They sum to 1."]
    normalized_percent: Annotated[list[float], "The same in percent to one decimal, rounded to sum to exactly 100."]
    notices: Notices


@checked
def implied_probabilities(
    odds: Annotated[Sequence[Odds], "The odds of every outcome of one event. Bare numbers share one format."],
    format: FormatArgument = "auto",
    method: Annotated[
        MarginMethod, "How the margin is taken out. shin takes more of it from long shots."
    ] = "proportional",
) -> Implied:
    """Turn the odds on every outcome of one event into probabilities, and show the margin.

    >>> implied_probabilities(["-110", "-110"])["normalized"]
    [0.5, 0.5]
    """
    odds = separated(odds)
    if len(odds) < 2:
        raise BrierlyError("too-few", "It takes the odds of at least two outcomes.", "Give every outcome of the event.")
    quotes = [parse_quote(value, f"Outcome {number}") for number, value in enumerate(odds, 1)]
    shared = _shared_format(quotes) if format == "auto" else format
    read = [quote.read(shared, f"Outcome {number}") for number, quote in enumerate(quotes, 1)]
    implied = np.array([float(p) for p, _ in read])
    total = _total([p for p, _ in read])
    if not total or (format == "auto" and not LOWEST_TOTAL <= total <= HIGHEST_TOTAL):
        raise _implausible(quotes, shared, total)
    notices: list[NoticeJson] = []
    if total < 1:
        message = f"The total is {percent(total)}, under 100%: is an outcome missing? It was scaled up proportionally."
        notices.append({"code": "under-round", "message": message})
    normalized = without_margin(implied[None, :], method)[0]
    return {
        "read_as": [notation for _, notation in read],
        "implied": implied.tolist(),
        "total": total,
        "overround": float(as_written(total) - 1),
        "normalized": normalized.tolist(),
        "normalized_percent": _percents_to_100(normalized),
        "notices": notices,
    }


def _total(probabilities: Sequence[Fraction]) -> float:
    return without_noise(math.fsum(probabilities))


def _shared_format(quotes: Sequence[Quote]) -> OddsFormat:
    bare = [quote for quote in quotes if quote.notation is None]
    if any(quote.is_signed for quote in bare):
        return "american"
    return "auto" if not bare else "decimal" if any(quote.number > 1 for quote in bare) else "probability"


def _implausible(quotes: Sequence[Quote], shared: OddsFormat, total: float) -> BrierlyError:
    fitting = []
    for format in _FORMATS_FOR_BARE_NUMBERS:
        each = [quote.probability(quote.notation or format) for quote in quotes]
        known = [p for p in each if p is not None]
        if len(known) == len(each) and LOWEST_TOTAL <= (would_be := _total(known)) <= HIGHEST_TOTAL:
            fitting.append(f"{format} ({percent(would_be)})")
    how = "These odds" if shared == "auto" else f"Each read as {NOTATION_NAMES[shared]}, these"
    cause = f"{how} total {percent(total)}, and the outcomes of one event total 80% to 150%."
    remedy = "No format fits. Check that every outcome is there once, or name the format to go on regardless."
    return BrierlyError(
        "implausible-total", cause, f"Set the format to {listing(fitting, 'or')}." if fitting else remedy
    )


def _percents_to_100(shares: Floats) -> list[float]:
    """The largest remainders get the tenths that rounding down leaves over."""
    exact = (shares * 1000).round(9)
    tenths = np.floor(exact)
    tenths[np.argsort(tenths - exact, kind="stable")[: round(1000 - tenths.sum())]] += 1
    return [float(value) / 10 for value in tenths]
