"""The leaderboard as a table and as a chart. Both show the figure that it is ordered by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from brierly.analysis.figures import rps
from brierly.analysis.leaderboard import Entrant, Order
from brierly.analysis.report import Analysis
from brierly.analysis.scores import Scores
from brierly.analysis.sentences import baseline_name
from brierly.base.numerals import ABSENT, score, signed, skill
from brierly.model.shapes import Comparison
from brierly.views.canvas import Canvas, round_ticks, told_apart
from brierly.views.tables import TextTable, capitalized, log_score, verdict
from brierly.views.view import View

_MOST_MARKETS = 2
_FIRST_PLACES_IN_A_SUMMARY = 25
_CROWD = "Forecasts blended"
_LEAD = "Lead over average"


def table(analysis: Analysis, entrants: Sequence[Entrant], order: Order | None = None) -> TextTable:
    """Return these entrants' rows, and the crowd's. The first column is the place in the order that is shown."""
    board = analysis.leaderboard
    order, markets = board.order_for(order), analysis.scores.main_markets[:_MOST_MARKETS]
    further = [analysis.further_cells(entrant.standing["name"]) for entrant in entrants]
    rows = [
        [
            f"{place:,}" if (place := entrant.standing[order]) else ABSENT,
            entrant.standing["name"],
            signed(_lead_over_average(entrant)) if board.is_uneven else "",
            score(entrant.standing["adjusted_brier"]) if order == "adjusted_rank" else "",
            log_score(entrant.scores) if board.ranking.by == "log" else "",
            score(entrant.scores.sample.mean_loss),
            f"{len(entrant.rows):,}",
            score(rps(entrant.scores)),
            *own.values(),
            *_against_markets(entrant.scores, markets),
        ]
        for entrant, own in zip(entrants, further, strict=True)
    ]
    header = ["Place" if order == board.usual_order else "Rank", "Forecaster", _LEAD, "Adjusted", "Log score"]
    header += [board.words.short_score, "Forecasts", "Ranked probability score", *(further[0] if further else ())]
    header += [f"Skill vs {baseline_name(one, 'market')}" for one in markets[:1]]
    verdicts = range(len(header), len(header) + len(markets))
    header += [f"Verdict vs {baseline_name(one, 'market')}" for one in markets]
    if rows and (crowd := analysis.crowd):
        cells = ["", _CROWD, "", "", "", score(crowd["brier"]), f"{crowd['forecasts']:,}"]
        rows.append([*cells, *[""] * (len(header) - len(cells))])
    return TextTable("Leaderboard", header, rows, (1, *verdicts)).without_empty_columns()


def _lead_over_average(entrant: Entrant) -> float | None:
    relative = entrant.standing["relative_brier"]
    return None if relative is None else -relative


def _against_markets(scores: Scores, markets: Sequence[Comparison]) -> list[str]:
    """Return one forecaster's skill against the first of these markets, and the verdict against each."""
    own = {one["name"]: one for one in scores.markets} if markets else {}
    each = [own[market["name"]] for market in markets]
    return [*(skill(one["skill"]) for one in each[:1]), *(verdict(one) if one["n"] else ABSENT for one in each)]


def on_the_order(analysis: Analysis, order: Order | None = None) -> str:
    board = analysis.leaderboard
    order = board.order_for(order)
    differs = board.is_uneven and order != board.usual_order
    aside = " The headline names the leader by the usual order, and not by this one." * differs
    if order == "adjusted_rank":
        return f"Ordered by the score adjusted for how hard each forecaster’s questions were. Lower is better.{aside}"
    if order == "standing" and board.is_uneven:
        return (
            "Ordered by the lead over the average answer to the same questions, where higher is better. "
            "A skipped question counts as average, so picking easy ones does not pay."
        )
    if order == "rank" and board.ranking.by == "log":
        return "Ordered by the log score. Higher is better."
    skips = " It flatters anyone who answered only easy questions." * board.questions_differ
    return f"The lowest {board.words.score} wins.{skips}{aside}"


def blocks(analysis: Analysis, view: View) -> Iterator[str | TextTable]:
    """Yield the leaderboard for text, Markdown and a post, as long as on the screen, and say if it stops early."""
    entrants, count = (
        replace(view, find="").entrants(analysis, _FIRST_PLACES_IN_A_SUMMARY),
        len(analysis.leaderboard.names),
    )
    yield table(analysis, entrants, view.order)
    some = f" These are the first {len(entrants):,} of {count:,}." if len(entrants) < count else ""
    yield on_the_order(analysis, view.order) + some


@dataclass(frozen=True)
class _Point:
    label: str
    value: float | None
    interval: list[float] | None = None
    style: str = "dot"


def chart(analysis: Analysis, entrants: Sequence[Entrant], order: Order | None) -> Canvas | None:
    """Return a dot for each entrant who has the figure that the order goes by, or None if nobody has."""
    title, everyone = _points(analysis, entrants, analysis.leaderboard.order_for(order))
    points = [(point, point.value) for point in everyone if point.value is not None]
    if not points:
        return None
    ends = [end for point, value in points for end in point.interval or [value]]
    ticks, height = round_ticks(min(ends), max(ends)), 54 + 22 * len(points)
    description = f"Each forecaster in the order of the leaderboard. {title}."
    canvas = Canvas("leaderboard", description, (ticks[0], ticks[-1]), (0.4 - len(points), 0.6), height, 165, top=6)
    canvas.x_axis(title, ticks, "{:g}".format)
    labels = told_apart([point.label for point, _ in points], canvas.longest_row_label, analysis.leaderboard.names)
    for row, (point, value) in enumerate(points):
        canvas.line("whisker", [(end, -row) for end in point.interval or ()])
        canvas.dot(point.style, value, -row, tooltip=f"{point.label}: {score(value)}")
        canvas.row_label(labels[row], -row)
    return canvas


def _points(analysis: Analysis, entrants: Sequence[Entrant], order: Order) -> tuple[str, list[_Point]]:
    """Return the name of the figure that the order goes by, and each entrant's. Only the plain score has intervals."""
    board = analysis.leaderboard
    labelled = [(f"{one.standing[order] or ABSENT}. {one.standing['name']}", one) for one in entrants]
    if order == "adjusted_rank":
        points = [_Point(label, one.standing["adjusted_brier"]) for label, one in labelled]
        return "Adjusted score (lower is better)", points
    if order == "standing" and board.is_uneven:
        return f"{_LEAD} (higher is better)", [_Point(label, _lead_over_average(one)) for label, one in labelled]
    if order == "rank" and board.ranking.by == "log":
        each = ((label, one.scores.probabilities) for label, one in labelled)
        points = [_Point(label, found.log_score) for label, found in each if found]
        return "Log score (higher is better)", points
    points = [_Point(label, one.scores.sample.mean_loss, one.scores.interval) for label, one in labelled]
    if crowd := analysis.crowd:
        points.append(_Point(_CROWD, crowd["brier"], crowd["interval"], "dot-market"))
    return f"{capitalized(board.words.score)} and 95% interval", points
