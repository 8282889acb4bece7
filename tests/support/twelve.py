"""One record of twelve forecasts, to be written in any shape, and its scores worked out by plain arithmetic."""

import pytest

from brierly import BrierlyError
from records import report

LABELS = [
    "Gate mended",
    "Pond freezes",
    "No rain in May",
    "Rovers win",
    "Top 3 finish",
    "Inflation above 3%",
    "Bees swarm",
    "Open day is held",
    "Fair is held",
    "Lambs early",
    "Road floods",
    "Bell is cast",
]
PERCENTS = [70, 60, 20, 90, 40, 10, 80, 30, 75, 95, 15, 65]
PRICES = [60, 55, 35, 80, 50, 20, 65, 45, 50, 85, 25, 70]
OUTCOMES = [1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1]


def _brier(percents):
    return pytest.approx(sum((p / 100 - y) ** 2 for p, y in zip(percents, OUTCOMES, strict=True)) / 12, abs=1e-12)


BRIER, MARKET_BRIER = _brier(PERCENTS), _brier(PRICES)


class Either:
    """Formats as one of two spellings: `{happened:won|lost}`."""

    def __init__(self, is_true):
        self.is_true = is_true

    def __format__(self, spellings):
        return spellings.split("|")[not self.is_true]


def written(line, above=None, below=None):
    lines = [
        line.format(
            i=at + 1,
            pair=at // 2 + 1,
            label=label,
            pct=p,
            p=p / 100,
            not_p=(100 - p) / 100,
            tenths=p / 10,
            sure=max(p, 100 - p),
            cents=price,
            price=price / 100,
            not_price=(100 - price) / 100,
            odds=100 / price,
            y=y,
            yn="yes" if y else "no",
            error=(p / 100 - y) ** 2,
            mm=y * (at + 1) * 1.5,
            happened=Either(y),
            likely=Either(p >= 50),
            right=Either((p >= 50) == y),
            odd=Either(at % 2),
        )
        for at, (label, p, y, price) in enumerate(zip(LABELS, PERCENTS, OUTCOMES, PRICES, strict=True))
    ]
    return "\n".join(filter(None, [above, *lines, below]))


def asked(text, **options):
    """The report, if there is one, and the answers to each doubt or refusal by its code."""
    try:
        result = report(text, **options)
    except BrierlyError as error:
        return None, {error.code: error.to_dict()["error"]["answers"]}
    return result, {doubt["code"]: doubt["answers"] for doubt in result["doubts"]}


def is_right(result, with_market=False):
    markets = [market["brier"] for market in result["markets"]] if result else []
    return (
        bool(result)
        and (result["n"], result["brier"]) == (12, BRIER)
        and (not with_market or markets == [MARKET_BRIER])
    )
