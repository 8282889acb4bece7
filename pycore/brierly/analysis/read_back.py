"""What was scored against what, in one sentence."""

from brierly.base.phrases import counted, listing, names
from brierly.model.record import Reading, Record

# The roles that change a figure, after the probability and the outcome.
_SAID = {
    "market": "the market",
    "pick": "the pick",
    "option": "the option",
    "status": "the status",
    "forecaster": "the forecaster",
    "question": "the question",
    "cluster": "the cluster",
    "weight": "the weight",
    "date": "the date",
}


_KINDS = {"forecasts": "Forecasts from", "answers": "Answers from", "prices": "Prices from", "unused": "Nothing from"}


def read_back(record: Record) -> str:
    reading = record.reading
    holders = {role: [*reading.sets.get(role, reading.named(role))] for role in (*_SAID, "probability")}
    scored = holders.pop("probability")
    holders["market"] = [*holders["market"], *record.market_forecasters, *record.histories]
    if not reading.has_header and record.forecasts.title:
        holders["question"] = []  # In a list, the label is the question as a matter of course.
    roles = [
        f"{names(found)} as {_SAID[role]}{'s' if len(found) > 1 else ''}" for role, found in holders.items() if found
    ]
    sentence = f"{_files(reading)}Scored {names(scored)} against {names(reading.named('outcome'))}"
    sentence += f", with {listing(roles)}." if roles else "."
    return f"{sentence} Not used: {names(reading.unused_anywhere)}." if reading.unused_anywhere else sentence


def _files(reading: Reading) -> str:
    if not reading.files:
        return ""
    sentences = []
    for kind, start in _KINDS.items():
        if files := [one for one in reading.files if one.kind == kind]:
            keys = list(dict.fromkeys(name for one in files for name in one.key))
            sentences.append(
                f"{start} {names([one.name for one in files])}{f', joined on {names(keys)}' if keys else ''}."
            )
    if (answered := reading.matching.answered) is not None:
        has = "has" if answered == 1 else "have"
        sentences.append(f"{answered:,} of {counted(reading.matching.questions, 'question')} {has} an answer.")
    return " ".join([*sentences, ""])
