"""The read-back: every choice in a recipe that moves a figure, in words."""

from collections.abc import Iterator, Sequence

from brierly.base.numerals import probability
from brierly.base.phrases import counted, listing, names, quoted
from brierly.model.record import PREDICTIONS_FORM, Reading
from brierly.notation.probabilities import scale_name
from brierly.reading.apply.outcomes import is_a_threshold, threshold_in_words
from brierly.reading.recipe.types import MARKET_PLATFORMS, MadeColumn, Numbers, OptionsRecipe, Recipe, TableRecipe
from brierly.reading.source import TYPED_LIST

# The roles that change a figure, after the probability and the outcome.
_ROLE_WORDS = {
    "market": "the market",
    "pick": "the pick",
    "side": "the side taken",
    "option": "the option",
    "status": "the status",
    "forecaster": "the forecaster",
    "question": "the question",
    "cluster": "what joins related questions",
    "weight": "the weight",
    "date": "the date",
}
_CONTENTS = {
    "forecasts": "Forecasts from",
    "answers": "Answers from",
    "prices": "Prices from",
    "unused": "Nothing from",
}
_FIRST_PLACES = {"from-0": "0", "from-1": "1", "from-minus-1": "−1", "letters": "A"}
_RELATIONS = {
    "call-was-right": "“Right” means that the call was right, so under 50% it did not happen.",
    "pick-came-true": "The outcome says whether the pick came true.",
}
_QUESTION_RULES = {
    "own-answers": "Each forecaster’s outcome is their own.",
    "by-date": "The forecasts of one date are on one question.",
}
_MAX_PAIRS_NAMED = 3


def read_back(recipe: Recipe, reading: Reading, other_markets: Sequence[str]) -> str:
    """Return what was scored against what. `other_markets` are those that are forecasters or price histories."""
    if reading.form == PREDICTIONS_FORM:
        return "Scored the forecasts on the file’s resolved questions."
    sentences = [*_files(recipe, reading), _columns(recipe, reading, other_markets), *_scales(recipe, reading)]
    for table in recipe.tables:
        sentences += _meanings(table)
    sentences += [*_of_some_files(recipe), *_dates(recipe), *_of_the_whole(recipe)]
    keys = {pair.own for join in recipe.joins for pair in join.on}
    keys |= {
        name
        for table in recipe.tables
        for one in table.made
        if one.how in ("joined", "told-apart", "either-way", "middle", "price-of-yes", "low-end")
        for name in one.of
    }
    keys |= {name for table in recipe.tables for name in table.forecast_key}
    unused = [name for name in reading.unused_anywhere if name not in keys and name not in recipe.only_due]
    if unused and (reading.form != TYPED_LIST or reading.files):
        sentences.append(f"Not used: {names(unused)}.")
    return " ".join(dict.fromkeys(sentences))


def _files(recipe: Recipe, reading: Reading) -> Iterator[str]:
    by_order = {name for join in recipe.joins if join.by_row_order for name in recipe.tables[join.other].files}
    for holds, start in _CONTENTS.items():
        if files := [one for one in reading.files if one.holds == holds]:
            keys = list(dict.fromkeys(name for one in files for name in one.key))
            ways = [f"on {names(keys)}"] if keys else []
            ways += ["by the order of the rows"] if any(one.name in by_order for one in files) else []
            joined = f", joined {' and '.join(ways)}" if ways else ""
            yield f"{start} {names([one.name for one in files])}{joined}."
    if days_apart := max((pair.days_apart for join in recipe.joins for pair in join.on), default=0):
        yield f"The dates of one event may be {counted(days_apart, 'day')} apart."
    if any(join.overrules_status for join in recipe.joins):
        yield "An answer counts though the forecasts mark its question as open."
    if (answered := reading.matching.answered) is not None:
        has = "has" if answered == 1 else "have"
        yield f"{answered:,} of {counted(reading.matching.questions, 'question')} {has} an answer."


def _columns(recipe: Recipe, reading: Reading, other_markets: Sequence[str]) -> str:
    holders = {role: [*reading.sets.get(role, reading.named(role))] for role in _ROLE_WORDS}
    clauses = _list_clauses(holders, reading) if _is_a_list(reading) else []
    holders["market"] += other_markets
    if not reading.has_header:
        holders["question"] = []  # In a list, the label is the question as a matter of course.
    self_named = []
    for role, found in holders.items():
        if [f"the {name.casefold()}" for name in found] == [_ROLE_WORDS[role]]:
            self_named += found
        elif found:
            clauses.append(f"{names(found)} as {_ROLE_WORDS[role]}{'s' if len(found) > 1 else ''}")
    sentence = _what_was_scored(recipe, reading) + (f", with {listing(clauses)}." if clauses else ".")
    return f"{sentence} Also used: {names(self_named)}." if self_named else sentence


def _what_was_scored(recipe: Recipe, reading: Reading) -> str:
    scored, outcomes = reading.sets.get("probability", reading.named("probability")), reading.named("outcome")
    if ranges := [table for table in recipe.tables if table.range_columns]:
        against = "the number beside it" if reading.form == TYPED_LIST else names(outcomes) or "no outcome yet"
        against = "its answer" if reading.form == TYPED_LIST and reading.files else against
        held = listing(list(dict.fromkeys(map(_ranges_in_words, ranges))))
        return f"Scored {names(scored)} and {held} against {against}" if scored else f"Scored {held} against {against}"
    if len(recipe.tables) > 1 and not reading.sets.get("probability"):
        # Each file may head its probabilities in its own way.
        headed = (table for table in recipe.tables if table.holds == "forecasts" and table.layout.header)
        others = (column.name for table in headed for column in table.in_role("probability"))
        scored = list(dict.fromkeys([*scored, *others]))
    if counts := reading.named("count"):
        hits = names(reading.named("hits"))
        return f"Scored {names(scored)} as a tally: {names(counts)} counts the forecasts, and {hits} the hits"
    if _is_a_list(reading):
        return f"Scored {_list_values(scored, reading)} against {_list_outcomes(recipe)}"
    if any(column.own_outcome for table in recipe.tables for column in table.columns):
        return f"Scored {names(scored)}, each against its own outcome in {names(outcomes)}"
    return f"Scored {names(scored)} against {names(outcomes) if outcomes else 'no outcome yet'}"


def _ranges_in_words(table: TableRecipe) -> str:
    levels = [one.level for one in table.in_role("low") if one.level is not None]
    if table.layout.format == "range list":
        return "the range on each line" + "".join(f" (at {probability(one)} unless it says)" for one in levels)
    level = table.column("level")
    held = []
    for low, high in zip(table.in_role("low"), table.in_role("high"), strict=True):
        stated = f"the level in {quoted(level.name)}" if level else probability(low.level)
        held.append(f"the range from {quoted(low.name)} to {quoted(high.name)} at {stated}")
    if quantiles := table.in_role("quantile"):
        stated = (
            listing([probability(one.level) for one in quantiles])
            if level is None
            else f"the levels in {quoted(level.name)}"
        )
        held.append(f"the quantiles in {names([one.name for one in quantiles])} at {stated}")
    if medians := table.in_role("median"):
        held.append(f"the best guess in {names([one.name for one in medians])}")
    return listing(held)


def _is_a_list(reading: Reading) -> bool:
    """Return whether the user sees lines and no columns: a typed list, or the plain form with no header."""
    if reading.form == TYPED_LIST:
        return True
    roles = [column.role for column in reading.columns if column.role not in (None, "question", "market")]
    return not reading.has_header and roles == ["probability", "outcome"] and not reading.unused


def _list_values(scored: Sequence[str], reading: Reading) -> str:
    if reading.form != TYPED_LIST or list(scored) == ["Probability"]:
        return "each line’s probability"
    return "each of the probabilities on a line" if len(scored) > 1 else "the second probability on each line"


def _list_outcomes(recipe: Recipe) -> str:
    if any(table.layout.emphasis for table in recipe.tables):
        return "the style of the line"
    return "its answer" if any(table.holds == "answers" for table in recipe.tables) else "its outcome"


def _list_clauses(holders: dict[str, list[str]], reading: Reading) -> list[str]:
    """Return the words for a list's prices and picks, and take from `holders` the names that the user never wrote."""
    unnamed = [name for name in holders["market"] if name.split()[0] in ("Market", "Column", "Probability")]
    holders["market"] = [name for name in holders["market"] if name not in unnamed]
    clauses = []
    if unnamed:
        clauses.append(
            "its other numbers as market prices" if len(unnamed) > 1 else "its other number as the market price"
        )
    if holders["pick"]:
        holders["pick"] = []
        clauses.append("the first yes or no as the pick")
    return clauses


def _scales(recipe: Recipe, reading: Reading) -> Iterator[str]:
    """Fractions go without saying. A header that two files read differently is named with its files."""
    held = [(table, one) for table in recipe.tables for one in _numbers_in(table)]
    scales_of: dict[str, set[str]] = {}
    for _, one in held:
        scales_of.setdefault(one.name, set()).add(one.scale)
    places: dict[str, dict[str, None]] = {}
    for table, one in held:
        if one.scale in ("auto", "fraction"):
            continue
        if not _is_named_for_the_user(one, table, reading):
            place = names(table.files) if len(recipe.tables) > 1 else ""
        elif len(scales_of[one.name]) > 1:
            place = f"{quoted(one.name)} of {names(table.files)}"
        else:
            place = quoted(one.name)
        places.setdefault(one.scale, {})[place] = None
    for scale, found in places.items():
        where = f" in {listing(list(found))}" if all(found) else ""
        # Percents and marks often stand beside numbers with a sign, to which their scale does not apply.
        yield f"{'Numbers' if scale == 'decimal' else 'Bare numbers'}{where} are {scale_name(scale)}."


def _is_named_for_the_user(numbers: Numbers, table: TableRecipe, reading: Reading) -> bool:
    """Return whether the user knows these numbers by their name: from a header, or as an argument in Python."""
    has_a_header = bool(table.layout.header) and table.melt is None and bool(numbers.name)
    return has_a_header or not (table.files or _is_a_list(reading))


def _numbers_in(table: TableRecipe) -> list[Numbers]:
    return [*(table.options.sets if table.options else ()), *table.in_role("probability"), *table.in_role("market")]


def _meanings(table: TableRecipe) -> Iterator[str]:
    rule = table.outcomes
    if styles := [words.partition("=") for words in table.layout.emphasis]:
        yield f"Among the lines, {listing([f'{style} means {meant}' for style, _, meant in styles])}."
    if rule.means:
        pairs = [f"{quoted(value)} is {quoted(meant)}" for value, meant in rule.means]
        yield f"Among the outcomes, {listing(pairs)}."
    if rule.yes is not None and is_a_threshold(rule.yes):
        yield f"An amount {threshold_in_words(rule)} means yes."
    elif rule.yes is not None:
        no = f", and {quoted(rule.no)} means no" if rule.no and not rule.others_no else ""
        yield f"{quoted(rule.yes)} means yes{no}."
    if rule.others_no:
        yield "Any other outcome counts as no."
    if table.decimal_comma or rule.decimal_comma:
        yield "A comma in a number is its decimal mark."
    if rule.goals:
        yield "The side with more goals is the winner."
    if rule.says in _RELATIONS:
        yield _RELATIONS[rule.says]
    for made in (one for one in table.made if one.how == "told-apart"):
        yield f"People of one name are told apart by {quoted(made.of[1])}."
    yield from (_how_a_price_is_made(one) for one in table.made if one.how in ("middle", "price-of-yes"))
    if table.column("side"):
        yield "The outcome says whether the trade won."
    if table.options:
        yield from _numbering(table.options)


def _how_a_price_is_made(made: MadeColumn) -> str:
    first, second, *last = map(quoted, made.of)
    cents = ", in cents" if made.scale == "percent" else ""
    if made.how == "price-of-yes":
        return f"The price in {first}{cents and f'{cents},'} is turned round where {second} is no."
    middle = f"the middle of {first} and {second}{cents}{', turned round' if made.quotes_no else ''}"
    return f"The price is {last[0]}, or with no trade {middle}." if last else f"The price is {middle}."


def _of_some_files(recipe: Recipe) -> Iterator[str]:
    """Yield what may hold for only some of several files, with their names if it does."""
    forecasts = [table for table in recipe.tables if table.holds == "forecasts"]
    if flipped := [table for table in forecasts if table.flip]:
        place = "" if flipped == forecasts else f" in {names([name for one in flipped for name in one.files])}"
        yield f"The probabilities{place} were turned round, to the other side."
    for table in recipe.tables if len(recipe.tables) > 1 else ():
        if table.platform in MARKET_PLATFORMS and table.where and not table.left_out:
            contracts = [one for kept in table.where for one in kept.values]
            yield f"{table.platform}’s prices are those of {names(contracts)}."
        elif table.left_out or (table.where and any(other.where != table.where for other in forecasts)):
            yield f"Some rows of {names(table.files)} are left out."


def _numbering(options: OptionsRecipe) -> Iterator[str]:
    if options.numbering is not None:
        first = f"{quoted(options.names[0])}, the first" if options.names else "the first"
        yield f"An outcome gives the place of an option, and {_FIRST_PLACES[options.numbering]} is {first}."


def _dates(recipe: Recipe) -> Iterator[str]:
    for order, first in (("dmy", "day"), ("mdy", "month")):
        held = [(table, one) for table in recipe.tables for one in table.columns if one.date_order == order]
        pairs = [pair for join in recipe.joins for pair in join.on if pair.own_order != pair.other_order]
        keys = [pair.own for pair in pairs if pair.own_order == order]
        keys += [pair.other for pair in pairs if pair.other_order == order]
        headers = list(dict.fromkeys([*(one.name for table, one in held if table.layout.header), *keys]))
        if held or keys:
            yield f"Dates{f' in {names(headers)}' if headers else ''} have the {first} first."


def _of_the_whole(recipe: Recipe) -> Iterator[str]:
    if recipe.matches:
        pairs = [f"{quoted(own, 40)} is {quoted(other, 40)}" for own, other in recipe.matches]
        yield f"{listing(pairs, most=_MAX_PAIRS_NAMED)}."
    if recipe.flipped_markets:
        yield f"The prices of {names(recipe.flipped_markets)} were turned round."
    if recipe.leave_out:
        yield f"Left out as asked: {names(recipe.leave_out)}."
    if recipe.skip_zero_prices:
        yield "A price of 0 is taken as absent."
    if any(table.count_once for table in recipe.tables):
        yield "Rows that repeat whole count once, as do the two sides of a match."
    if recipe.only_due:
        yield f"Only the questions that are due by {names(recipe.only_due)} are scored."
    if recipe.questions in _QUESTION_RULES:
        yield _QUESTION_RULES[recipe.questions]
    if recipe.ordered:
        yield "The options stand in order."
    if recipe.mixed_units:
        yield "The units are mixed, so each score is divided by the usual width of the ranges on its question."
    if recipe.margin == "shin":
        yield "Odds are scaled to 100% by Shin’s method."
