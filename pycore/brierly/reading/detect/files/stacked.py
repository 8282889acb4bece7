"""Tables of forecasts, each with its answers, to one table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.phrases import folded, names
from brierly.base.remarks import Answer, Remarks
from brierly.model.column import Column
from brierly.model.roles import NO_COLUMN, ROLES
from brierly.reading.detect.files.answers import FILE, Answered
from brierly.reading.detect.files.keys import Keys
from brierly.reading.detect.plans import plan_for
from brierly.reading.detect.roles.known import Roles, with_options
from brierly.reading.formats.table import Broken, Origins, Table
from brierly.reading.source import Source
from brierly.reading.thresholds import FEW_COLUMNS


def stack(parts: Sequence[Answered], remarks: Remarks) -> Source:
    sources = [_settled(part) for part in parts]
    for part in parts:
        remarks.take_in(Remarks(list(part.table.notices)), part.piece.name)
    said = {(notice.code, notice.text): notice for source in sources for notice in source.remarks.notices}
    remarks.notices += said.values()
    source = sources[0] if len(sources) == 1 else _stacked(parts, sources, remarks)
    table = source.table
    if (question := source.roles.one("question") if source.roles.columns else _first(table, "question")) is not None:
        table = replace(table, made={**table.made, question: table.column(question).in_one_spelling()})
    return replace(source, table=replace(table, notices=()), remarks=remarks)


def _first(table: Table, role: str) -> int | None:
    return next(iter(table.settled.get(role, ())), None)


def _settled(part: Answered) -> Source:
    """The question is what the answers were joined on. The roles that the join did not settle are guessed as ever."""
    table, roles, known = part.table, dict(part.roles), part.piece.source.roles
    if own_markets := part.piece.holders("market") if "market" in roles else []:
        roles["market"] = [*(column.index for column in own_markets), *roles["market"]]
    links = [link for other, link in part.links.items() if other.has_outcomes]
    if links and not known.columns:
        options = [column.index for column in part.piece.holders("option")]
        keys = [key for key in links[0].own_columns if key.column.index not in options] or links[0].own_columns
        roles["question"] = [keys[0].column.index]
        if len(keys) > 1 or keys[0].column.content.is_dates:
            roles["question"] = [len(table.names)]
            name = " and ".join(key.column.name for key in keys)
            joined = links[0].own if len(keys) == len(links[0].own_columns) else Keys.of(keys, {})
            labels = Column.from_texts(joined.labels, joined.codes)
            table = table.with_columns({name if len(keys) > 1 else f"Question ({name})": labels})
    if known.columns:
        return replace(part.piece.source, table=table, roles=replace(known, columns={**known.columns, **roles}))
    return replace(part.piece.source, table=replace(table, settled={**table.settled, **roles}))


def _stacked(parts: Sequence[Answered], sources: Sequence[Source], remarks: Remarks) -> Source:
    """Columns in one role are one column, whatever each file heads it. The others go by their names."""
    found = [_roles_in(part, source) for part, source in zip(parts, sources, strict=True)]
    name_of: dict[str, str] = {}
    roles: dict[str, dict[str, None]] = {}
    tables: list[dict[str, Column]] = []
    for part, source, own in zip(parts, sources, found, strict=True):
        table, renamed = source.table, {}
        for role, indexes in own.columns.items():
            for index in indexes:
                name = table.names[index]
                renamed[index] = name_of.setdefault(role, name) if len(indexes) == 1 and role != "market" else name
                roles.setdefault(role, {})[renamed[index]] = None
        spare = {name: table.column(index) for index, name in enumerate(table.names) if index not in renamed}
        tables.append(spare | {name: table.column(index) for index, name in renamed.items()})
        tables[-1].setdefault(FILE, Column.of_one(part.piece.stem, len(table.grid)))
    spreads = [part.piece.plan.spread for part in parts]
    if len(roles.get("probability", ())) <= 1 or all(spread and len(spread.forecasters) == 1 for spread in spreads):
        _name_by_file(tables, roles, _other_kinds(parts), remarks)
    order = list(
        dict.fromkeys([*(name for held in roles.values() for name in held), *(n for one in tables for n in one)])
    )
    table = _one_table([source.table for source in sources], tables, order)
    held = {role: [order.index(name) for name in names] for role, names in roles.items()}
    not_binary, blanks = sum(source.not_binary for source in sources), sum(source.blanks for source in sources)
    if all(source.roles.columns for source in sources):
        markets = list(dict.fromkeys(name for source in sources for name in source.roles.market_forecasters))
        return replace(
            sources[0],
            table=table,
            roles=replace(Roles.only(held), market_forecasters=markets),
            not_binary=not_binary,
            blanks=blanks,
            spread=None,
            logs_updates=any(source.logs_updates for source in sources),
        )
    return Source(replace(table, settled=held), not_binary=not_binary, blanks=blanks)


def _roles_in(part: Answered, source: Source) -> Roles:
    options = part.piece.own_options
    plan = plan_for(source, with_options(source.table, source.roles, options), options, Remarks())
    known = len(source.table.names)  # The plan may add a column, which is added again to the whole.
    roles = plan.roles_as_shown
    roles = replace(
        roles,
        columns={
            role: held
            for role, held in roles.columns.items()
            if role in ROLES and max(held, default=0) < known and (held or plan.is_yes_no)
        },
    )
    is_the_file = {role for role, held in roles.columns.items() if [source.table.names[i] for i in held] == [FILE]}
    kept = {role: held for role, held in roles.columns.items() if role not in is_the_file - source.table.settled.keys()}
    return replace(roles, columns=kept)


def _name_by_file(
    tables: list[dict[str, Column]], roles: dict[str, dict[str, None]], other_kinds: list[Answer], remarks: Remarks
) -> None:
    """A file's name stands in for the question where its rows name people, and else for the forecaster."""
    role = "question" if "forecaster" in roles and "question" not in roles else "forecaster"
    name = next(iter(roles.get(role, ())), FILE)
    lacking = [table for table in tables if name == FILE or name not in table]
    if not lacking or roles.get("question") == {FILE: None}:
        return
    if (
        role == "forecaster"
        and name == FILE
        and "question" in roles
        and not _overlap(tables, next(iter(roles["question"])))
    ):
        text = "The files have no question in common, so they were taken as one forecaster’s record."
        roles["forecaster"] = {}
        remarks.notice("stacked", text, Answer("Each file is a forecaster", {"forecaster": FILE}))
        return
    for table in lacking:
        table[name] = table[FILE]
    roles[role] = {name: None}
    stems = names([table[FILE].at(0) for table in lacking])
    answer = Answer("They are all one forecaster’s" if role == "forecaster" else "Do not use them", {role: NO_COLUMN})
    remarks.notice(
        "file-names", f"The files’ names stand for the {ROLES[role].label.lower()}: {stems}.", answer, *other_kinds
    )


def _other_kinds(parts: Sequence[Answered]) -> list[Answer]:
    """One of a few files may be a market's, or an answer key that has probabilities in it."""
    lenders = {other for part in parts for other in part.links}
    pieces = [part.piece for part in parts] if len(parts) <= FEW_COLUMNS else []
    return [
        *(
            Answer(f"{one.name} holds only answers", {"kind": [f"{one.name}=answers"]})
            for one in pieces
            if one in lenders
        ),
        *(
            Answer(f"{one.name} holds a market’s prices", {"kind": [f"{one.name}=prices"]})
            for one in pieces
            if not one.has_outcomes
        ),
    ]


def _overlap(tables: list[dict[str, Column]], question: str) -> bool:
    each = [set(map(folded, table[question].texts)) - {""} for table in tables if question in table]
    return len(each) < len(tables) or len(set().union(*each)) < sum(map(len, each))


def _one_table(tables: Sequence[Table], cells: list[dict[str, Column]], order: list[str]) -> Table:
    counts = [len(table.grid) for table in tables]
    columns = [
        Column.stacked([own.get(name) or Column.of_one("", count) for own, count in zip(cells, counts, strict=True)])
        for name in order
    ]
    starts = np.cumsum([0, *counts])

    def why_broken(row: int) -> str:
        which = int(np.searchsorted(starts, row, "right")) - 1
        return tables[which].broken.why(row - int(starts[which]))

    origins = [table.origins for table in tables if table.origins]
    return replace(
        Table.of_columns(order, columns, np.concatenate([table.grid.lines for table in tables]), tables[0].form),
        has_header=any(table.has_header for table in tables),
        broken=Broken(np.flatnonzero(np.concatenate([~table.sound for table in tables])), why_broken),
        file=Column.stacked([table.file for table in tables if table.file]),
        origins=Origins(
            Column.stacked([one.file for one in origins]),
            np.concatenate([one.line for one in origins]),
            np.concatenate([one.is_contradicted for one in origins]),
        ),
    )
