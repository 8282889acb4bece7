"""The options of scoring, each described once: flags, schemas and the page's controls follow from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from brierly.base.arguments import Argument, Between, Placeholder, arguments_of, check_all, parse_hint
from brierly.base.remarks import Answer, OptionValue
from brierly.model.roles import USER_ROLES

Scale = Literal["auto", "fraction", "percent", "decimal", "american", "out-of-10", "log-odds", "log-probability"]
Repeats = Literal["all", "first", "last", "time-weighted"]
DateOrder = Literal["dmy", "mdy"]
Day = Annotated[str, Placeholder("DATE")]
RightMeans = Literal["happened", "call"]
Contents = Literal["forecasts", "answers", "prices", "unused"]
MarginMethod = Literal["proportional", "shin"]
Separator = Literal["comma", "semicolon", "tab", "pipe", "space"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How the input is read. `columns` holds, for each role that the user settled, headers or numbers from 1."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    yes: Annotated[
        str | None, "The outcome value that means yes, such as D, or a test of an amount, such as >0.2 or >COLUMN."
    ] = None
    others_no: Annotated[bool, "Count every other outcome as no: a draw, or a blank beside ticks."] = False
    means: Annotated[
        Sequence[str],
        "What a value in the column of outcomes stands for, such as 0=draw.",
        Placeholder("VALUE=OUTCOME"),
    ] = ()
    right_means: Annotated[RightMeans | None, "Whether `right` says that it happened, or that the call was right."] = (
        None
    )
    own_outcome: Annotated[
        Sequence[str],
        "A forecaster’s column, and the column of that forecaster’s own outcomes.",
        Placeholder("COL=COL"),
    ] = ()
    emphasis: Annotated[Sequence[str], "What a style means in a typed list, such as struck=no."] = ()
    flip: Annotated[bool, "The probabilities are for the other side."] = False
    where: Annotated[Sequence[str], "Keep only the rows with COLUMN=VALUE."] = ()
    skip_line: Annotated[Sequence[int], "Line to leave out."] = ()
    header_row: Annotated[int | None, "Line of the header; 0 if there is none.", Between(0, 1_000_000)] = None
    kind: Annotated[
        Sequence[str],
        "What one of several files holds: FILE=forecasts, answers, prices or unused.",
        Placeholder("FILE=KIND"),
    ] = ()
    match: Annotated[
        Sequence[str],
        "Two names for one question: its name among the forecasts, and in another file.",
        Placeholder("A=B"),
    ] = ()
    join_on: Annotated[
        Sequence[str],
        "A column of the forecasts and one of another file that must agree. Give one pair for each part of the key.",
        Placeholder("COL=COL"),
    ] = ()
    days_apart: Annotated[int, "Days by which the two dates of one event may differ in a join.", Between(0, 366)] = 0
    row_order: Annotated[bool, "Join the forecasts to their answers by the order of the rows."] = False
    in_file: Annotated[
        Sequence[str],
        "An option for one of several files alone, such as bram.csv:scale=out-of-10.",
        Placeholder("FILE:OPTION=VALUE"),
    ] = ()
    sheet: Annotated[str | None, "Sheet of a workbook, or file of a ZIP, to read."] = None
    separator: Annotated[Separator | None, "What stands between cells. Found from the text by default."] = None
    scale: Annotated[Scale, "What a bare number in a probability column means."] = "auto"
    market_scale: Annotated[Scale, "What a bare number in a market column means."] = "auto"
    ordered: Annotated[bool, "A question’s options stand in order, as ranges of an amount do."] = False
    range_level: Annotated[
        str | None, "How sure each range is, such as 90%, where the input does not say.", Placeholder("LEVEL")
    ] = None
    mixed_units: Annotated[bool, "Ranges have different units, so weigh each miss by its question’s ranges."] = False
    margin: Annotated[MarginMethod, "How a set of odds loses its margin. shin takes more from long shots."] = (
        "proportional"
    )
    flip_market: Annotated[Sequence[str], "Market whose prices are for the other side."] = ()
    leave_out: Annotated[Sequence[str], "Market or forecaster to leave out."] = ()
    skip_zero_prices: Annotated[bool, "A price of exactly 0 means no trade, and is taken as absent."] = False
    count_once: Annotated[bool, "Count once the rows that repeat whole, and the two sides of a match."] = False
    only_due: Annotated[
        Sequence[str], "Column of deadlines. Score only the questions that are due.", Placeholder("COL")
    ] = ()
    date_order: Annotated[DateOrder | None, "Whether 01/02/2026 has the day (dmy) or month (mdy) first."] = None
    recipe: Annotated[
        Mapping[str, Any] | str | None,
        "The `reading.recipe` of an earlier report, or its text. The input is then read that way, with no guessing.",
    ] = None


@dataclass(frozen=True, kw_only=True)
class SelectOptions:
    """Which of the forecasts count, and how they are reported. Changing these needs no new reading."""

    repeats: Annotated[Repeats | None, "Which of one forecaster's forecasts on one question count."] = None
    only: Annotated[str | None, "Score this forecaster alone."] = None
    as_of: Annotated[Day | None, "Leave out forecasts and prices after this date (YYYY-MM-DD)."] = None
    since: Annotated[Day | None, "Leave out forecasts before this date (YYYY-MM-DD)."] = None
    resolved_on: Annotated[
        Day | None, "The day on which the questions resolved, where no column says (YYYY-MM-DD)."
    ] = None
    tag: Annotated[str | None, "Score only forecasts in this group or with this tag."] = None
    shared_only: Annotated[bool, "Score only the questions that every forecaster answered."] = False
    versus: Annotated[Sequence[str], "Two forecasters to compare head to head."] = ()
    accept: Annotated[Sequence[str], "Code of a doubt to settle by keeping the present reading."] = ()
    bins: Annotated[int, "Groups in the calibration table.", Between(2, 100)] = 10


@dataclass(frozen=True)
class Ranking:
    """What forecasters are ranked by, how many resolved questions that takes, and how their crowd is pooled."""

    by: Literal["brier", "log"] = "brier"
    fewest_questions: int = 1
    pool_method: Literal["log_odds", "mean", "median"] = "log_odds"
    extremize: float = 1
    fewest_pooled: int = 1


def _role_option(name: str) -> Argument:
    role = USER_ROLES[name]
    hint = Annotated[Sequence[str] if role.takes_several else str | None, role.help, Placeholder("COL")]  # type: ignore[valid-type]
    return Argument(name, parse_hint(hint), required=False)


_READING = tuple(argument for argument in arguments_of(ReadOptions) if argument.name != "columns")
SCORE_OPTIONS = (*map(_role_option, USER_ROLES), *_READING, *arguments_of(SelectOptions))


def split_options(options: Mapping[str, Any]) -> tuple[ReadOptions, SelectOptions]:
    given = check_all(SCORE_OPTIONS, options)
    named = {role: given.pop(role, None) for role in USER_ROLES}
    columns = {role: [name] if isinstance(name, str) else name for role, name in named.items() if name}
    reading = {argument.name: given.pop(argument.name) for argument in _READING if argument.name in given}
    return ReadOptions(columns=columns, **reading), SelectOptions(**given)


# These are about the record as a whole, and cannot be given for one file.
_FOR_ALL_FILES = (
    "kind",
    "match",
    "row_order",
    "in_file",
    "sheet",
    "ordered",
    "mixed_units",
    "margin",
    "flip_market",
    "leave_out",
    "skip_zero_prices",
    "only_due",
    "recipe",
)
FILE_OPTIONS = {one.name: one for one in (*map(_role_option, USER_ROLES), *_READING) if one.name not in _FOR_ALL_FILES}


def for_files(answer: Answer, files: Sequence[str]) -> Answer:
    """Return the answer with its options confined to these files, as far as they can be."""
    options: dict[str, OptionValue] = {
        name: value for name, value in answer.options.items() if name not in FILE_OPTIONS
    }
    confined = [
        f"{file}:{name}={str(item).lower() if isinstance(item, bool) else item}"
        for file in files
        for name, value in answer.options.items()
        if name in FILE_OPTIONS
        for item in (value if isinstance(value, list) else [value])
    ]
    return Answer(answer.label, {**options, "in_file": confined} if confined else options)
