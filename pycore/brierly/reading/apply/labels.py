"""Columns of labels that a recipe makes: from the file's name, from two columns, or from one written once a block."""

import re
from collections.abc import Iterable
from functools import reduce

import numpy as np

from brierly.model.arrays import renumber, turns
from brierly.model.column import Column
from brierly.notation.matches import sides_of_a_fixture
from brierly.reading.formats.naming import without_affixes, without_its_date
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MadeColumn

BETWEEN_PARTS = " · "
_GRID_ROW = re.compile(r"(.*\S) ?\[([^\[\]]+)\]")


def with_made_columns(table: Table, made: Iterable[MadeColumn]) -> Table:
    """Return the table with these columns added. One that has the name of a column takes its place."""
    for one in made:
        cells = _cells_of(table, one)
        if one.name in table.places:
            table = table.with_column_replaced(table.places[one.name], cells)
        else:
            table = table.with_columns({one.name: cells})
    return table


def _cells_of(table: Table, made: MadeColumn) -> Column:
    sources = [table.cells(name) for name in made.of]
    if made.how == "file-name":
        stems = table.stem or Column.of_one("", len(table.grid))
        if not (made.without_start or made.without_end or made.undated):
            return stems
        bare = (without_affixes(stem, made.without_start, made.without_end) for stem in stems.texts)
        return Column.from_texts(map(without_its_date, bare) if made.undated else bare, stems.codes)
    if made.how in ("low-end", "high-end"):
        from brierly.reading.apply.lists.ranges import ends_in_cell  # Not needed without ranges.

        # A cell that is no range stays as it is, to be reported.
        ends = (ends_in_cell(text) or (text, text) for text in sources[0].texts)
        return Column.from_texts((pair[made.how == "high-end"] for pair in ends), sources[0].codes)
    if made.how in ("middle", "price-of-yes"):
        from brierly.reading.apply.quotes import made_prices  # Not needed without a bid and an ask.

        return made_prices(sources, made)
    if made.how == "row-number":
        count = len(table.grid)
        rows = np.arange(count) if table.file is None else turns(table.file.codes)
        return Column.from_texts(map(str, range(1, count + 1)), rows)
    if made.how == "joined":
        return reduce(lambda one, other: side_by_side(one, other, made.between), sources)
    if made.how == "either-way":
        return side_by_side(sources[0], sources[1], made.between, in_alphabetical_order=True)
    if made.how == "filled-down":
        return _filled_down(sources[0])
    if made.how == "told-apart":
        return _told_apart(*sources)
    if made.how in ("first-side", "second-side"):
        sides = (sides_of_a_fixture(text) or ("", "") for text in sources[0].texts)
        return Column.from_texts((pair[made.how == "second-side"] for pair in sides), sources[0].codes)
    before, within = split_at_brackets(sources[0])
    return before if made.how == "before-brackets" else within


def side_columns(fixtures: str) -> tuple[MadeColumn, MadeColumn]:
    """Return the columns of the two sides in a column of fixtures, under the names by which a user asks for them."""
    return (
        MadeColumn(name=f"{fixtures}, first side", how="first-side", of=(fixtures,)),
        MadeColumn(name=f"{fixtures}, second side", how="second-side", of=(fixtures,)),
    )


def question_from(names: tuple[str, ...], table: Table) -> MadeColumn:
    """Return the column that names each row's question by its cells in these columns."""
    name = table.unused_name(" and ".join(names) if len(names) > 1 else f"Question ({names[0]})")
    return MadeColumn(name=name, how="joined", of=names, between=BETWEEN_PARTS)


def side_by_side(one: Column, other: Column, between: str, in_alphabetical_order: bool = False) -> Column:
    """Return both cells of each row as one label, which is empty where both are."""
    slot = ("side by side", other, between, in_alphabetical_order)
    if slot not in one.derived:
        one.derived[slot] = _side_by_side(one, other, between, in_alphabetical_order)
    joined: Column = one.derived[slot]
    return joined


def _side_by_side(one: Column, other: Column, between: str, in_alphabetical_order: bool) -> Column:
    codes, firsts = renumber(one.codes, other.codes)
    pairs = zip(one.codes[firsts].tolist(), other.codes[firsts].tolist(), strict=True)
    texts = ([one.texts[first], other.texts[second]] for first, second in pairs)
    if in_alphabetical_order:
        texts = (sorted(pair, key=str.casefold) for pair in texts)
    return Column.from_texts((between.join(pair) if any(pair) else "" for pair in texts), codes)


def addresses_of_namesakes(people: Column, addresses: Column) -> dict[str, list[str]]:
    """Return each name that stands beside several addresses, with those in lower case and in alphabetical order."""
    found: dict[str, set[str]] = {}
    for row in renumber(people.codes, addresses.codes)[1].tolist():
        if (name := people.at(row)) and (address := addresses.at(row).casefold()):
            found.setdefault(name, set()).add(address)
    return {name: sorted(each) for name, each in found.items() if len(each) > 1}


def _told_apart(people: Column, addresses: Column) -> Column:
    """Namesakes are numbered, so that no address is shown in a leaderboard."""
    numbered = {
        (name, address): f"{name} ({number})"
        for name, each in addresses_of_namesakes(people, addresses).items()
        for number, address in enumerate(each, 1)
    }
    codes, firsts = renumber(people.codes, addresses.codes)
    pairs = ((people.at(row), addresses.at(row).casefold()) for row in firsts.tolist())
    return Column.from_texts((numbered.get(pair, pair[0]) for pair in pairs), codes)


def _filled_down(column: Column) -> Column:
    return column.take(np.maximum.accumulate(np.where(column.blank, 0, np.arange(len(column.codes)))))


def split_at_brackets(titles: Column) -> tuple[Column, Column]:
    """Return the question and the option of titles that a form writes as `Who wins? [Elm]`. Others have no option."""
    parts = [_GRID_ROW.fullmatch(text) or (text, text, "") for text in titles.texts]
    questions, options = (Column.from_texts((one[at] for one in parts), titles.codes) for at in (1, 2))
    return questions, options
