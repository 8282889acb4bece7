"""The options of scoring, each described once: flags, schemas and the page's controls follow from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

Scale = Literal["auto", "fraction", "percent", "decimal", "american"]
Repeats = Literal["all", "first", "last", "time-weighted"]
DateOrder = Literal["dmy", "mdy"]
Separator = Literal["comma", "semicolon", "tab", "pipe", "space"]

# Given for a column option, this says that no column has the role.
NO_COLUMN = "none"


@dataclass(frozen=True)
class Between:
    """The range of a number, both ends included."""

    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Properties:
    """The JSON schema of each key that a mapping may have."""

    schemas: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How the input is read. A column is given by its header or its number, from 1."""

    probability: Annotated[Sequence[str], "Column of probabilities. Several columns are one forecaster each."] = ()
    outcome: Annotated[str | None, "Column that says whether it happened."] = None
    market: Annotated[Sequence[str], "Column of market prices, or a forecaster to treat as a market."] = ()
    forecaster: Annotated[str | None, "Column that says who made each forecast."] = None
    question: Annotated[str | None, "Column that says which question each forecast is on."] = None
    date: Annotated[str | None, "Column of the dates the forecasts were made."] = None
    resolution_date: Annotated[str | None, "Column of the dates the questions resolved."] = None
    pick: Annotated[str | None, "Column of picks; the probability is then the confidence in the pick."] = None
    yes: Annotated[str | None, "The outcome value that means yes, such as D among D and R."] = None
    cluster: Annotated[str | None, "Column that joins questions which stand or fall together."] = None
    weight: Annotated[str | None, "Column of weights."] = None
    group: Annotated[str | None, "Column of groups or tags."] = None
    sheet: Annotated[str | None, "Sheet of a workbook, or file of a ZIP, to read."] = None
    separator: Annotated[Separator | None, "What stands between cells. Found from the text by default."] = None
    scale: Annotated[Scale, "What a bare number in a probability column means."] = "auto"
    market_scale: Annotated[Scale, "What a bare number in a market column means."] = "auto"
    flip_market: Annotated[Sequence[str], "Market whose prices are for the other side."] = ()
    date_order: Annotated[DateOrder | None, "Whether 01/02/2026 has the day (dmy) or month (mdy) first."] = None


@dataclass(frozen=True, kw_only=True)
class SelectOptions:
    """Which of the forecasts count, and how they are reported. Changing these needs no new reading."""

    repeats: Annotated[Repeats | None, "Which of one forecaster's forecasts on one question count."] = None
    only: Annotated[str | None, "Score this forecaster alone."] = None
    as_of: Annotated[str | None, "Leave out forecasts and prices after this date (YYYY-MM-DD)."] = None
    since: Annotated[str | None, "Leave out forecasts before this date (YYYY-MM-DD)."] = None
    tag: Annotated[str | None, "Score only forecasts in this group or with this tag."] = None
    shared_only: Annotated[bool, "Score only the questions that every forecaster answered."] = False
    versus: Annotated[Sequence[str], "Two forecasters to compare head to head."] = ()
    bins: Annotated[int, "Groups in the calibration table.", Between(2, 100)] = 10
