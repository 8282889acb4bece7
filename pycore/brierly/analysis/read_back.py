"""What was scored against what, in one sentence."""

from brierly.base.phrases import listing, names
from brierly.model.record import Record

# The roles that change a figure, after the probability and the outcome.
_SAID = {
    "market": "the market",
    "pick": "the pick",
    "status": "the status",
    "forecaster": "the forecaster",
    "question": "the question",
    "cluster": "the cluster",
    "weight": "the weight",
    "date": "the date",
}


def read_back(record: Record) -> str:
    reading = record.reading
    holders = {role: reading.named(role) for role in _SAID}
    holders["market"] = [*holders["market"], *record.market_forecasters]
    if not reading.has_header and record.forecasts.title:
        holders["question"] = []  # In a list, the label is the question as a matter of course.
    roles = [
        f"{names(found)} as {_SAID[role]}{'s' if len(found) > 1 else ''}" for role, found in holders.items() if found
    ]
    sentence = f"Scored {names(reading.named('probability'))} against {names(reading.named('outcome'))}"
    sentence += f", with {listing(roles)}." if roles else "."
    return f"{sentence} Not used: {names(reading.unused)}." if reading.unused else sentence
