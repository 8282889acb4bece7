"""Market prices beside each forecast."""

import numpy as np

from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints, distinct_sorted, tally
from brierly.model.parts import Status
from brierly.model.record import Rows


def latest_prices(forecasts: Rows, is_price: Bools, is_own: Bools, name: str, remarks: Remarks) -> Floats:
    """For each forecast, the market's latest price on its question at or before its date; never a later one."""
    assert forecasts.question is not None
    question = forecasts.question
    times = np.full(len(forecasts), np.nan) if forecasts.date is None else forecasts.date.seconds
    questions = int(question.max()) + 1
    dated = ~np.isnan(times)
    met = _latest_rows(question, distinct_sorted(np.nan_to_num(times))[1], is_price & dated)
    # File order stands in only where dates cannot be compared, so one undated row lets in no later price.
    undated = ~dated | (tally(question[is_price & dated], questions) == 0)[question]
    price_counts = tally(question[is_price], questions)[question]
    if (undated & is_own & (price_counts > 0)).any():
        in_file = np.where(price_counts == 1, 0, np.arange(len(times)))
        met = np.where(undated, _latest_rows(question, in_file, is_price), met)
        text = f"Where dates are missing, file order says which price of {quoted(name)} a forecast meets."
        remarks.notice("file-order", f"{text} A question's only price meets every forecast on it.")

    # Under picks the market may have backed the other side.
    other_side = np.abs(forecasts.outcome[met] - forecasts.outcome) == 1
    prices = np.where(other_side, 1 - forecasts.probability[met], forecasts.probability[met])
    prices[met < 0] = np.nan
    if unmet := int((np.isnan(prices) & is_own & (forecasts.status == Status.SCORED)).sum()):
        text = f"{counted(unmet, 'forecast')} met no price of {quoted(name)} at or before the same date"
        remarks.notice("no-price", f"{text}, and will not be compared with it.")
    return prices


def _latest_rows(question: Ints, turn: Ints, is_price: Bools) -> Ints:
    """For each row, the last price row on its question whose turn is not after its own; −1 when there is none."""
    keys = question.astype(np.int64) << 32 | turn
    price_rows = np.flatnonzero(is_price)
    if not len(price_rows):
        return np.full(len(keys), -1)
    price_rows = price_rows[np.argsort(keys[price_rows], kind="stable")]
    place = np.searchsorted(keys[price_rows], keys, side="right") - 1
    met = price_rows[place]
    return np.where((place >= 0) & (question[met] == question), met, -1)


def point_out_opposite_markets(scored: Rows, remarks: Remarks) -> None:
    for name, prices in scored.markets.items():
        known = ~np.isnan(prices)
        if known.sum() < 4:
            continue
        m, p, y = (values if known.all() else values[known] for values in (prices, scored.probability, scored.outcome))
        if _correlation(m, p) < -0.4 and _correlation(m, y) < 0:
            text = f"The market {quoted(name)} runs opposite to the forecasts and the outcomes."
            offer = Answer("Flip it", {"flip_market": name})
            remarks.notice("opposite-market", f"{text} It may be the price of the other side.", offer)


def _correlation(one: Floats, other: Floats) -> float:
    one, other = one - one.mean(), other - other.mean()
    spread = float(np.sqrt((one * one).sum() * (other * other).sum()))
    return float((one * other).sum()) / spread if spread > 1e-12 else 0.0
