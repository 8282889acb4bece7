"""A result that no real forecaster gives."""

import math

import numpy as np

from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Answer
from brierly.model.arrays import Floats, correlation
from brierly.model.parts import Status
from brierly.model.record import Rows
from brierly.model.roles import NO_COLUMN
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import RIGHT_OR_WRONG, TICKS, Said, is_draw, outcome_word, said_together
from brierly.notation.probabilities import SCALE_NAMES
from brierly.notation.spellings import Form
from brierly.reading import thresholds as limit
from brierly.reading.apply.outcomes import BLANK
from brierly.reading.detect.outcomes import other_readings
from brierly.reading.doubts.case import Case
from brierly.reading.vocabulary.header_words import heading, means_being_right, sides_between
from brierly.scoring.student import t_975


def find_implausible(case: Case, forecasts: Rows) -> None:
    is_scored = forecasts.status == Status.SCORED
    p, y = (values if is_scored.all() else values[is_scored] for values in (forecasts.probability, forecasts.outcome))
    if len(p) and not case.options.flip:
        _backwards(case, forecasts, p, y)
    if len(p) and case.options.scale == "auto":
        _off_scale(case, p, y)


def is_plainly_plausible(p: Floats, y: Floats) -> bool:
    """A quick look at probabilities of at most 1. Where it passes, `find_implausible` has nothing to ask."""
    expected, hits, count = float(p.sum()), float(y.sum()), len(p)
    spread = math.sqrt(max(0.0, (float(p @ p) - expected**2 / count) * (hits - hits**2 / count)))
    return bool(p @ y - expected * hits / count > limit.BACKWARDS / 2 * spread and expected < limit.OFF_SCALE * hits)


def _backwards(case: Case, forecasts: Rows, p: Floats, y: Floats) -> None:
    own, outcome = (case.holders(role)[0].name for role in ("probability", "outcome"))
    r = correlation(p, y)
    if case.table.has_header and sides_between(own, case.options.yes or outcome) < 0:
        text = f"{quoted(own)} and {quoted(outcome)} seem to speak of opposite sides."
    elif len(p) >= limit.ENOUGH_ROWS and r < limit.BACKWARDS and _is_beyond_chance(r, len(p)):
        text = "The forecasts run backwards: the higher they are, the less often it happened."
    else:
        return
    answers = [Answer("Yes, turn them round", {"flip": True})]
    alike = [name for name, prices in forecasts.markets.items() if correlation(prices, forecasts.probability) > 0]
    if alike and not case.options.flip_market:
        answers.insert(0, Answer("Yes, and so are the prices", {"flip": True, "flip_market": alike}))
    case.remarks.doubt("other-side", f"{text} Are the probabilities for the other side?", answers, "No")


def _is_beyond_chance(r: float, count: int) -> bool:
    return r * math.sqrt(count - 2) < -max(limit.BACKWARDS_ERRORS, t_975(count - 2)) * math.sqrt(max(0, 1 - r * r))


def _off_scale(case: Case, p: Floats, y: Floats) -> None:
    expected, hits = float(p.sum()), float(y.sum())
    forms, numbers = spell_column(case.table.column(case.roles.columns["probability"][0]))
    bare = numbers[forms == Form.BARE]
    scales = []
    if len(bare) and hits >= limit.FEW_LINES and hits > limit.OFF_SCALE * expected and bare.max() > 1:
        scales += ["out-of-10"] if bare.max() <= 10 else []
        scales += ["decimal"] if bare.min() >= 1 else []
    elif len(bare) and expected >= limit.ENOUGH_ROWS and expected > 2 * limit.OFF_SCALE * hits and bare.max() <= 1:
        scales += ["percent"] if hits or len(p) > limit.FEW_VALUES else []
    if scales:
        text = f"The forecasts average {expected / len(p):.0%}, but {hits / len(p):.0%} happened."
        answers = [Answer(f"They are {SCALE_NAMES[scale]}", {"scale": scale}) for scale in scales]
        case.remarks.doubt("off-scale", f"{text} Are they on another scale?", answers, "No")


def find_uncounted_outcomes(case: Case, forecasts: Rows) -> None:
    """Many draws, or one mark beside blanks, may have been meant as a no."""
    index = case.roles.columns["outcome"][0]
    column, name = case.table.column(index), quoted(case.table.names[index])
    if column.size > limit.FEW_VALUES or case.options.others_no or case.holders("pick"):
        return
    if case.roles.yes is None and not (forecasts.status == Status.SCORED).any() and (ways := other_readings(column)):
        case.remarks.doubt("own-values", f"{name} holds no yes or no. Which value means yes?", ways, "None of them")
        return
    counts = dict(zip(column.texts, column.counts.tolist(), strict=True))
    meanings = dict(zip(column.texts, said_together(column.texts), strict=True))
    draws = sum(counts[text] for text in counts if meanings[text] == Said.VOID and is_draw(text))
    scored = forecasts.outcome[forecasts.status == Status.SCORED]
    is_alike = len(scored) > 1 and np.ptp(scored) == 0
    is_marked = len(scored) >= limit.FEW_LINES and counts.get("", 0) > 1
    if draws > limit.MANY_DRAWS * len(column.codes) and draws > (len(scored) < limit.ENOUGH_ROWS):
        text = f"{counted(draws, 'draw')} in {name} counted as void. If the forecasts are of a win, a draw is a no."
        case.remarks.doubt(
            "draws", f"{text} Are they?", [Answer("Yes, a draw is a no", {"others_no": True})], "No, void"
        )
    elif is_alike and case.holders("status") and case.is_open("status") and len(set(meanings.values()) & {0, 1}) == 2:
        status = quoted(case.holders("status")[0].name)
        text = (
            f"With the rows that {status} marks as open left out, every outcome is alike. Does it mark open questions?"
        )
        case.remarks.doubt("all-alike", text, [Answer("No, score every row", {"status": NO_COLUMN})], "Yes")
    elif is_alike and "" in counts and not case.holders("status") and (is_marked or TICKS & counts.keys()):
        word, other = ("yes", "no") if scored[0] else ("no", "yes")
        answer = Answer(f"A blank means {other}", {"others_no": True} if scored[0] else {"yes": BLANK})
        text = f"Every outcome in {name} is {word} or blank. Does a blank mean {other}?"
        case.remarks.doubt("all-alike", text, [answer], "No, it is still open")


def find_right_or_wrong(case: Case, forecasts: Rows) -> None:
    """Ask what "right" means beside a forecast under 50%, where "I was right" is the opposite of "it happened"."""
    if case.options.right_means is not None or case.holders("pick") or case.holders("side"):
        return
    own, outcome = (case.holders(role)[0].name for role in ("probability", "outcome"))
    column = case.table.cells(outcome)
    says_right = column.where(lambda text: outcome_word(text) in RIGHT_OR_WRONG)
    if not says_right.any():
        # Confidence in one's own answer is for being right, however low it is.
        own_words, outcome_words = heading(own).words, heading(outcome).words
        is_confidence = bool(own_words & (outcome_words | {"confidence", "conf"})) or "success" in outcome_words
        if is_confidence or not means_being_right(outcome):
            return
    in_doubt = (forecasts.probability < 0.5) & ~np.isnan(forecasts.outcome)
    if not means_being_right(outcome):
        in_doubt &= np.isin(forecasts.line, case.table.grid.lines[says_right])
    if in_doubt.any():
        text = f"On {on_lines(forecasts.line[in_doubt])} the forecast is under 50%. Does “right” mean that it happened?"
        answer = Answer("No, that my call was right", {"right_means": "call"})
        case.remarks.doubt("right-or-wrong", text, [answer], "Yes, it happened", is_notice=True)
