"""Which of a file's sheets holds the forecasts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.reading.apply.rows import without_settled_doubts
from brierly.reading.detect.plans import plan_for_ranges
from brierly.reading.detect.roles.finder import find_roles
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.profile import profile_of
from brierly.reading.detect.tables import detect_table
from brierly.reading.formats.naming import NamedPage, noting_the_encoding
from brierly.reading.formats.sheets import Page
from brierly.reading.formats.table import Table
from brierly.reading.platforms.cells import Sheets
from brierly.reading.recipe.layout import Layout
from brierly.reading.vocabulary.header_words import roles_named

# Gives the layout and the table of a page, and remembers them.
Tables = Callable[[NamedPage], tuple[Layout, Table]]
# These refusals leave it unknown whether a sheet holds forecasts.
_NOT_READ = ("too-large", "too-many-columns", "cell-too-large", "damaged-file")
_MIN_SHARE_OF_PROBABILITIES = 0.5


def table_on(page: Page, options: ReadOptions, has_company: bool) -> tuple[Layout, Table]:
    """Return a page's likeliest layout, and its table. Of several lists inside a ZIP's file, one is taken."""
    if page.further:
        lists = {name: partial(_list_on, one, options) for name, one in page.further.items()}
        page = page.further[sheet_with_forecasts(lists, "list", (), Remarks())]()
    layout, table = detect_table(page.sheet, options, has_company)
    if table.has_header and not layout.header:
        layout = replace(layout, header=tuple(table.names))
    return layout, noting_the_encoding(without_settled_doubts(table, options.skip_line), page)


def as_sheets(pages: Mapping[str, NamedPage], tables: Tables) -> Sheets:
    """Return, by each page's name, a function that gives its table. None is read until it is called."""

    def table_of(page: NamedPage) -> Table:
        return tables(page)[1]

    return {name: partial(table_of, page) for name, page in pages.items()}


def _list_on(open_page: Callable[[], Page], options: ReadOptions) -> Table:
    return table_on(open_page(), options, has_company=True)[1]


def named_sheet(sheets: Sheets, asked: str, noun: str, hidden: Sequence[str]) -> str:
    chosen = [asked] if asked in sheets else [name for name in sheets if name.casefold() == asked.casefold()]
    if not chosen:
        choice = Choice("sheet", f"Which {noun} holds the forecasts?", list(sheets), "read {}")
        raise BrierlyError("unknown-sheet", f"No {noun} is named {quoted(asked)}.", _hidden(hidden), choices=[choice])
    return chosen[0]


def sheet_with_forecasts(sheets: Sheets, noun: str, hidden: Sequence[str], remarks: Remarks) -> str:
    if len(sheets) == 1:
        return next(iter(sheets))
    holders, unread = survey(sheets)
    if not holders and unread:
        raise next(iter(unread.values()))
    failures = [f"{quoted(name)} was not read. {error}" for name, error in unread.items()]
    if len(holders) != 1:
        cause = f"Several {noun}s hold forecasts." if holders else f"No {noun} has both probabilities and outcomes."
        unheaded = [name for name in holders if "outcome" not in roles_named(sheets[name]().names)]
        offered = sorted(holders or sheets, key=lambda name: (name in hidden, name in unheaded))
        choices = [Choice("sheet", f"Which {noun} should be read?", offered, "read {}")] if offered else []
        asides = [_hidden([name for name in offered if name in hidden]), *failures]
        raise BrierlyError("choose-sheet", cause, " ".join(filter(None, asides)), choices=choices)
    [name] = holders
    was_read = f"The {'hidden ' if name in hidden else ''}{noun} {quoted(name)} was read"
    remarks.notice("sheet", f"{was_read}: no other {'that could be read ' if unread else ''}has forecasts.")
    for failure in failures:
        remarks.notice("unread-sheet", failure)
    return name


def survey(sheets: Sheets) -> tuple[list[str], dict[str, BrierlyError]]:
    """Return the sheets that hold forecasts, and the errors of those that could not be looked into."""
    holders, unread = [], {}
    for name, make_table in sheets.items():
        try:
            if _has_forecasts(make_table()):
                holders.append(name)
        except BrierlyError as error:
            if error.code in _NOT_READ:
                unread[name] = error
    return holders, unread


def _hidden(sheets: Sequence[str]) -> str:
    return f"{names(sheets)} {'is' if len(sheets) == 1 else 'are'} hidden." if sheets else ""


def _has_forecasts(table: Table) -> bool:
    if ranges := plan_for_ranges(table, Roles(table.roles), ReadOptions(), Remarks()):
        return ranges.roles.one("outcome") is not None or bool(ranges.roles.open_choices)
    roles = find_roles(table, Roles(), Remarks())
    asked = {choice.option for choice in roles.open_choices}
    probability, outcome = roles.one("probability"), roles.one("outcome")
    has_probability = "probability" in asked or (
        probability is not None and profile_of(table, probability).probabilities >= _MIN_SHARE_OF_PROBABILITIES
    )
    return has_probability and (
        "outcome" in asked or (outcome is not None and (table.has_header or profile_of(table, outcome).outcomes > 0))
    )
