"""A saved recipe with one part for each new table, so that it can be applied as a detected one is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from brierly.base.errors import BrierlyError
from brierly.base.phrases import names
from brierly.base.remarks import Remarks
from brierly.model.roles import RANGE_ROLES
from brierly.reading.apply.melt import reshaped
from brierly.reading.apply.rows import without_settled_doubts
from brierly.reading.describe import Opened
from brierly.reading.formats.naming import NamedPage, stem_of
from brierly.reading.formats.stacking import stacked_tables
from brierly.reading.formats.table import Table
from brierly.reading.platforms.exports import Export, exports_among, recognise
from brierly.reading.recipe.layout import Layout
from brierly.reading.recipe.types import MARKET_PLATFORMS, ColumnRecipe, Recipe, TableRecipe
from brierly.reading.replay.matching import Match, Matcher
from brierly.reading.source import Source, source_of


@dataclass(frozen=True, eq=False)
class Fitted:
    """The recipe for these very files, and the table of each of its parts."""

    recipe: Recipe
    sources: dict[int, Source]
    opened: Opened
    # The pages that are no platform's, each with its layout and its table.
    pages: Sequence[tuple[NamedPage, Layout, Table]]


def fit(recipe: Recipe, pages: Sequence[NamedPage], remarks: Remarks, apart: Collection[str]) -> Fitted:
    """Return the recipe as it applies to these pages, or raise an error that says what they lack.

    The pages whose names are in `apart` each get a part of their own.
    """
    matcher = Matcher(recipe)
    downloads: list[tuple[int, TableRecipe, Source]] = []
    if any(part.platform in MARKET_PLATFORMS for part in recipe.tables):
        from brierly.reading.replay.downloads import fitted_downloads  # Not needed for other recipes.

        downloads = list(fitted_downloads(recipe, pages, matcher))
    downloaded = {name for _, part, _ in downloads for name in part.files}
    exports = list(_exports(recipe, [page for page in pages if page.name not in downloaded], matcher))
    used = {page for _, export in exports for page in export.pages} | {one for one in pages if one.name in downloaded}
    matches = matcher.matches([page for page in pages if page not in used], remarks)
    is_alone = len(exports) + len(matches) == 1 and len(recipe.tables) == 1
    found = downloads + [(place, *_of_an_export(recipe.tables[place], export, is_alone)) for place, export in exports]
    for alike in _grouped(matches, recipe, apart):
        found.append((alike[0].place, *_of_pages(recipe.tables[alike[0].place], alike, is_alone)))
    order = {page.name: at for at, page in enumerate(pages)}
    found.sort(key=lambda one: (one[0], order.get(one[1].files[0], 0)) if one[1].files else (one[0], 0))
    _require_the_parts(recipe, {place for place, _, _ in found}, remarks)
    joins = tuple(
        replace(join, forecasts=own, other=other)
        for join in recipe.joins
        for own in (at for at, one in enumerate(found) if one[0] == join.forecasts)
        for other in (at for at, one in enumerate(found) if one[0] == join.other)
    )
    fitted = replace(recipe, tables=tuple(part for _, part, _ in found), joins=joins)
    sources = {at: source for at, (_, part, source) in enumerate(found) if part.holds != "unused"}
    read = [(one.page, recipe.tables[one.place].layout, one.table) for one in matches]
    return Fitted(fitted, sources, _opened(pages, exports, matches, is_alone), read)


def _exports(recipe: Recipe, pages: Sequence[NamedPage], matcher: Matcher) -> Iterator[tuple[int, Export]]:
    """Yield each export of a platform that the recipe reads, after the place of its part."""
    seen = set()
    for place, part in enumerate(recipe.tables):
        if part.platform in (None, *MARKET_PLATFORMS) or part.platform in seen:
            continue
        seen.add(part.platform)
        table_on = partial(matcher.table_on, layout=part.layout)
        found = []
        if len({page.file for page in pages}) == 1 and (
            whole := recognise({one.sheet: partial(table_on, one) for one in pages})
        ):
            found = [Export(pages[0].file, stem_of(pages[0].file), whole, pages)]
        for export in found or exports_among(pages, table_on):
            if export.source.platform == part.platform:
                same = (
                    at
                    for at, one in enumerate(recipe.tables)
                    if one.platform == part.platform and export.name in one.files
                )
                yield next(same, place), export


def _of_an_export(part: TableRecipe, export: Export, is_alone: bool) -> tuple[TableRecipe, Source]:
    """The platform says how its questions with options are read, since the earlier export may have had none."""
    source = export.source
    table = source.table if is_alone else stacked_tables([source.table], [export.name], [export.stem])
    part = _with_known_columns(replace(part, files=(export.name,)), source)
    kept = [one for one in part.columns if one.name in table.places or any(one.name == made.name for made in part.made)]
    if source.options is not None:
        kept = [one for one in kept if one.role not in ("probability", "option")]
    elif not any(one.role == "probability" for one in kept):
        kept.append(ColumnRecipe(name=table.names[source.roles["probability"][0]], role="probability"))
    # So it does for its ranges, whose levels its headers give.
    kept = [*(one for one in kept if one.role not in RANGE_ROLES), *source.range_columns]
    outcomes = replace(part.outcomes, amounts=bool(source.range_columns))
    return replace(part, columns=tuple(kept), options=source.options, outcomes=outcomes), replace(source, table=table)


def _with_known_columns(part: TableRecipe, source: Source) -> TableRecipe:
    """Return the part with the columns that a platform or a typed list has now, and did not have when it was saved."""
    known, held = {*part.column_names, *part.ignores}, {column.role for column in part.columns}
    added = [
        ColumnRecipe(name=source.table.names[index], role=role)
        for role, indexes in source.roles.items()
        for index in indexes
        if source.table.names[index] not in known and (role == "market" or role not in held) and role != "probability"
    ]
    return replace(part, columns=(*part.columns, *added))


def _grouped(matches: Sequence[Match], recipe: Recipe, apart: Collection[str]) -> list[list[Match]]:
    """Files of forecasts or answers with one part and the same columns are read in one pass."""
    groups: dict[object, list[Match]] = {}
    for match in matches:
        part = recipe.tables[match.place]
        is_stackable = part.holds in ("forecasts", "answers") and part.melt is None and not part.answers_in_header
        is_plain = is_stackable and match.table.has_header and match.page.name not in apart
        groups.setdefault((match.place, *match.table.names) if is_plain else match, []).append(match)
    return list(groups.values())


def _of_pages(part: TableRecipe, alike: Sequence[Match], is_alone: bool) -> tuple[TableRecipe, Source]:
    files = tuple(filter(None, (one.page.name for one in alike)))
    tables: list[Table] = [without_settled_doubts(one.table, [row.line for row in part.left_out]) for one in alike]
    table = (
        tables[0]
        if is_alone
        else stacked_tables(tables, [one.page.name for one in alike], [one.page.stem for one in alike])
    )
    if part.holds == "unused":
        return replace(part, files=files), Source(table)
    table, blanks = reshaped(table, part)
    source = Source(table, is_described=True, blanks=blanks) if part.melt else source_of(table)
    if part.holds == "prices":
        part = _named_after(part, alike[0].page.stem)
    elif part.holds == "forecasts" and not table.has_header:
        present = (one for one in part.columns if one.role != "market" or one.name in table.places)
        part = _with_known_columns(replace(part, columns=tuple(present)), source) if part.options is None else part
    return replace(part, files=files), source


def _named_after(part: TableRecipe, stem: str) -> TableRecipe:
    """A market that had the name of its file takes that of the new one."""
    earlier = {stem_of(name) for name in part.files}
    return replace(
        part, columns=tuple(replace(one, called=stem) if one.called in earlier else one for one in part.columns)
    )


def _require_the_parts(recipe: Recipe, matched: set[int], remarks: Remarks) -> None:
    """Some forecasters or markets may be absent this time, but not all the forecasts, and not their answers."""
    absent = [place for place, part in enumerate(recipe.tables) if place not in matched and part.holds != "unused"]
    has_forecasts = any(recipe.tables[place].holds == "forecasts" for place in matched)
    for place in absent:
        part = recipe.tables[place]
        is_joined = any(join.other == place and join.forecasts in matched for join in recipe.joins)
        like = (
            f"a {part.platform} export"
            if part.platform
            else f"a file like {names(part.files[:1])}"
            if part.files
            else "a table"
        )
        if (part.holds == "forecasts" and not has_forecasts) or (is_joined and part.holds != "prices"):
            cause = f"The recipe takes {'answers' if is_joined else 'forecasts'} from {like}, and there is none."
            raise BrierlyError("recipe-mismatch", cause, "Add it, or read the files without the recipe.")
        remarks.notice("absent-file", f"The recipe also takes {part.holds} from {like}, and there is none.")


def _opened(
    pages: Sequence[NamedPage], exports: Sequence[tuple[int, Export]], matches: Sequence[Match], is_alone: bool
) -> Opened:
    has_several_files = len({page.file for page in pages}) > 1
    if not is_alone:
        used = {page: export.name for _, export in exports for page in export.pages}
        return Opened(names=list(dict.fromkeys(used.get(page, page.name) for page in pages)))
    if exports:
        return Opened(fixed_files=exports[0][1].source.made_of if has_several_files else {})
    return Opened(sheet=matches[0].page.sheet or None)
