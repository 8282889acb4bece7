"""The roles that a column can play, each defined once: flags, pickers and schemas follow from here."""

from dataclasses import dataclass
from typing import Annotated, Any

Probability = Annotated[float | str, 'A probability: 0.7, 70, "70%", "1 in 200", "3:2" or "+150".']
_Outcome = Annotated[
    bool | float | str, 'true, 1 or "yes"; false, 0 or "no"; "void"; null if unresolved; a number for a range.'
]
_Amount = Annotated[float | str, 'A number: 330, "1,200", "3.5k" or "$40".']
_Date = Annotated[str, "YYYY-MM-DD."]

# Given for a role, this says that no column has it.
NO_COLUMN = "none"


@dataclass(frozen=True)
class Role:
    """`value` is the type of one cell in a list of forecasts. Only platforms give a role that has no `help`."""

    label: str
    help: str = ""
    value: Any = str | int
    is_label: bool = True
    takes_several: bool = False


ROLES = {
    "probability": Role(
        "Probability",
        "Column of probabilities. Several columns are one forecaster each.",
        Probability,
        is_label=False,
        takes_several=True,
    ),
    "market": Role(
        "Market",
        "Column of market prices, or a forecaster to treat as a market.",
        Probability,
        is_label=False,
        takes_several=True,
    ),
    "outcome": Role("Outcome", "Column that says whether it happened.", _Outcome, is_label=False),
    "status": Role("Status", "Column that says whether the question has resolved.", bool | str),
    "forecaster": Role("Forecaster", "Column that says who made each forecast."),
    "question": Role("Question", "Column that says which question each forecast is on."),
    "date": Role("Date", "Column of the dates the forecasts were made.", _Date, is_label=False),
    "time": Role("Time of day", "Column of the times of day that go with the dates.", Annotated[str, "HH:MM."]),
    "resolution_date": Role("Resolution date", "Column of the dates the questions resolved.", _Date, is_label=False),
    "pick": Role("Pick", "Column of picks; the probability is then the confidence in the pick.", bool | str | int),
    "option": Role("Option", "Column that names the option of each row, or lists the options of a question."),
    "cluster": Role("Related questions", "Column that joins questions which stand or fall together."),
    "weight": Role("Weight", "Column of weights.", float, is_label=False),
    "group": Role("Group or tags", "Column of groups or tags.", Annotated[str, "Tags, with semicolons between them."]),
    "side": Role("Side taken", "Column of the sides of trades. Won and lost are turned round where the side is No."),
    "count": Role("How many forecasts", "In a tally: column of how many forecasts each level had.", int),
    "hits": Role("How many came true", "In a tally: column of how many of them came true.", int),
    "low": Role("Low end of a range", "Column of the low ends of ranges.", _Amount, False, takes_several=True),
    "high": Role("High end of a range", "Column of the high ends of ranges.", _Amount, False, takes_several=True),
    "median": Role("Best guess", "Column of best guesses beside ranges.", _Amount, False, takes_several=True),
    "quantile": Role(
        "Quantile",
        "Column of quantiles, whose level is in its header, as in q10, or in the column of levels.",
        _Amount,
        is_label=False,
        takes_several=True,
    ),
    "level": Role("Level", "Column that says how sure each range is, or which quantile a row holds.", Probability),
    "output_type": Role("Type of output"),
    "title": Role("Title"),
    "withdrawn": Role("End of forecast"),
}
USER_ROLES = {name: role for name, role in ROLES.items() if role.help}
# The roles of the columns that hold a forecast of a number.
RANGE_ROLES = ("low", "high", "median", "quantile")
