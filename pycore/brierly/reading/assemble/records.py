"""The parts of every table, joined into one record. Only typed values and labels are met here, and no cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from brierly.base.errors import BrierlyError, known_name, which_column
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints
from brierly.model.parts import Status
from brierly.model.record import Reading, Record
from brierly.reading.apply.parts import Parts
from brierly.reading.assemble.answers import with_answers, with_current_prices
from brierly.reading.assemble.keys import Keys, Link, link_on
from brierly.reading.assemble.questions import question_numbers
from brierly.reading.assemble.resolutions import resolve
from brierly.reading.assemble.rows import forecast_rows, with_other_dates
from brierly.reading.assemble.stacking import Resolved, Stack, stacked
from brierly.reading.recipe.types import MARKET_PLATFORMS, Join, Recipe
from brierly.reading.source import Source
from brierly.reading.vocabulary.header_words import heading


@dataclass(frozen=True, eq=False)
class Joined:
    """The forecasts with their answers. `parts` and `sources` hold every table that is used, by its recipe's place.

    `asked` holds the keys of each table of forecasts, with the rows that found an answer, and `answer_links` the links
    to the tables that hold only answers.
    """

    stack: Stack
    parts: Mapping[int, Parts]
    sources: Mapping[int, Source]
    asked: Sequence[tuple[Keys, Bools]]
    answer_links: Sequence[Link]


def join_answers(parts: Mapping[int, Parts], sources: Mapping[int, Source], recipe: Recipe, remarks: Remarks) -> Joined:
    """Return every table of forecasts with its outcomes, stacked."""
    tables, asked, answer_links = [], [], []
    for place, own in parts.items():
        if recipe.tables[place].holds != "forecasts" or not len(own):
            continue
        joins = [join for join in recipe.joins_of(place, "answers", "forecasts") if join.other in parts]
        others = [(parts[join.other], _link(own, parts[join.other], join, recipe), join) for join in joins]
        lists = [one for one in others if recipe.tables[one[2].other].platform in MARKET_PLATFORMS]
        answered = with_answers(own, [_without_prices(*one) if one in lists else one for one in others], remarks)
        with_outcomes = [(join, link) for other, link, join in others if other.questions.outcomes]
        if answered.has_answer is not None:
            asked.append((with_outcomes[0][1].own, answered.has_answer))
        answer_links += [link for join, link in with_outcomes if recipe.tables[join.other].holds == "answers"]
        resolutions = resolve(answered.parts, recipe.tables[place], sources[place].logs_updates, remarks)
        priced = answered.parts
        for other, link, _ in lists:
            priced = with_current_prices(priced, resolutions.status == Status.UNRESOLVED, other, link)
        tables.append(Resolved(place, recipe.tables[place], priced, resolutions))
    if not tables:
        raise BrierlyError("nothing-to-score", "No row is left to score.", "Widen the filters.")
    has_several_files = len(recipe.tables) > 1 or len(recipe.tables[0].files) > 1
    return Joined(stacked(tables, has_several_files, remarks), parts, sources, asked, answer_links)


def _without_prices(other: Parts, link: Link, join: Join) -> tuple[Parts, Link, Join]:
    return replace(other, questions=replace(other.questions, prices={})), link, join


def _link(own: Parts, other: Parts, join: Join, recipe: Recipe) -> Link:
    return link_on(join.pairs, own.entries.labels, other.entries.labels, recipe.matches)


def assemble(joined: Joined, recipe: Recipe, reading: Reading, filtered: int, remarks: Remarks) -> Record:
    """Return the record. `filtered` counts the forecasts on the rows that the recipe leaves out."""
    stack = joined.stack
    sources = [joined.sources[table.place] for table in stack.tables]
    question = question_numbers(stack, recipe.questions, remarks)
    logs_updates = any(source.logs_updates for source in sources)
    by_kind = forecast_rows(stack, question, recipe, logs_updates, remarks)
    other = with_other_dates(stack)
    blanks = stack.blanks
    blanks[Status.MISSING] += sum(source.blanks for source in sources)
    record = Record(
        by_kind=by_kind,
        with_other_dates=forecast_rows(other, question, recipe, logs_updates, Remarks()) if other else None,
        margin_method=recipe.margin,
        remarks=remarks,
        reading=reading,
        repeats=sources[0].repeats if all(source.is_described for source in sources) else "all",
        market_forecasters=_market_forecasters(stack, question, recipe, reading),
        skips_zero_prices=recipe.skip_zero_prices,
        scores_only_due=bool(recipe.only_due),
        scores_a_market=all("market" in heading(name).roles for one in stack.tables for name in one.recipe.forecasters),
        has_picks=recipe.questions == "own-answers" or any(one.recipe.column("pick") for one in stack.tables),
        not_binary=sum(source.not_binary for source in sources),
        tag_marks=sources[0].tag_marks,
        filtered=filtered,
        blanks=blanks.tolist(),
    )
    if len(recipe.tables) > 1:
        record = _with_prices(record, joined, question, recipe)
    flipped = [known_name(name, record.markets, "flip_market", "market") for name in recipe.flipped_markets]
    everyone = [*record.markets, *record.forecasters] if recipe.leave_out else []
    left_out = [known_name(name, everyone, "leave_out", "market or forecaster") for name in recipe.leave_out]
    return replace(record, flipped_markets=flipped, left_out=left_out)


def _market_forecasters(stack: Stack, question: Ints | None, recipe: Recipe, reading: Reading) -> list[str]:
    """Return the forecasters that are markets, spelled as the input spells them."""
    forecaster = stack.forecasts.forecaster or stack.entries.forecaster
    people, columns, markets = forecaster.texts if forecaster else [], [one.name for one in reading.columns], []
    for name in recipe.market_forecasters:
        known = people if name.casefold() in map(str.casefold, people) else [*columns, *people]
        markets.append(known_name(name, known, "market", "column or forecaster"))
    if markets and question is None:
        cause = f"To meet the prices of {quoted(markets[0])}, each forecast needs its question."
        raise BrierlyError("no-question", cause, choices=[which_column("question", columns)])
    return markets


def _with_prices(record: Record, joined: Joined, question: Ints | None, recipe: Recipe) -> Record:
    """Return the record with the price histories, and with an account of how the files met."""
    # Not needed for the first score of one table.
    from brierly.reading.assemble.histories import read_histories
    from brierly.reading.assemble.unmatched import matching

    histories, links = ({}, []) if question is None else read_histories(joined.stack, question, joined.parts, recipe)
    # A platform's current prices and its history are one market.
    lists = {one.platform for one in recipe.tables if one.holds == "answers"}
    taken = set(record.markets) - lists
    histories = {f"{name} (prices)" if name in taken else name: one for name, one in histories.items()}
    if histories and record.has_picks:
        record.remarks.notice("prices-of-picks", "Each price was taken as that of the pick, and not of yes.")
    met = matching(joined.asked, joined.answer_links, links, record.remarks)
    current = [name for name in record.markets if name in lists and name not in histories]
    return replace(record, histories=histories, current_markets=current, reading=replace(record.reading, matching=met))
