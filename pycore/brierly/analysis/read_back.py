"""What was scored against what, in one sentence."""

from brierly.base.phrases import counted, listing, names, on_lines, quoted
from brierly.model.record import PREDICTIONS_FORM, Reading, Record
from brierly.model.shapes import Filters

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


_REPEATS = {"first": "the first forecast on each question", "last": "the last forecast on each question"}
_KINDS = {"forecasts": "Forecasts from", "answers": "Answers from", "prices": "Prices from", "unused": "Nothing from"}


def read_back(record: Record) -> str:
    reading = record.reading
    if reading.form == PREDICTIONS_FORM:
        return "Scored the forecasts on the file’s resolved questions."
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


def filters_in_words(filters: Filters) -> str:
    said = {
        "only": f"{quoted(filters.get('only'))} alone",
        "tag": f"the tag {quoted(filters.get('tag'))}",
        "since": f"forecasts from {filters.get('since')}",
        "as_of": f"forecasts up to {filters.get('as_of')}",
        "shared_only": "the questions that everyone answered",
        "repeats": _REPEATS.get(filters.get("repeats", "")),
        "where": f"rows where {listing([quoted(one).replace('=', '” is “', 1) for one in filters.get('where', ())])}",
        "skip_line": f"all but {on_lines(filters.get('skip_line', ()))}",
    }
    limits = [words for name, words in said.items() if name in filters and words]
    return f"Limited to {listing(limits)}." if limits else ""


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
