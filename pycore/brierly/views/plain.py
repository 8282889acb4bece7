"""The report as text for a terminal, and as a Markdown summary for a post."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from brierly.analysis import sentences
from brierly.analysis.figures import rps
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.analysis.selection.select import Selection
from brierly.base.numerals import score, skill
from brierly.base.phrases import counted, one_line
from brierly.base.remarks import Notice
from brierly.views import asking, standings, tables
from brierly.views.problems import in_short
from brierly.views.tables import TextTable
from brierly.views.view import View, prefix_of

_WIDTH = 100
_WIDEST_CELL = 70
_MOST_ROWS = 25
MOST_OPEN_AS_TEXT = 10
_MOST_QUESTIONS_AS_TEXT, _FIRST_QUESTIONS_AS_TEXT = 60, 10
_MOST_DAYS = 10


class Stressed(str):
    """A paragraph that Markdown sets in bold."""


Block = str | list[str] | TextTable


def as_text(results: Results) -> str:
    doubts = _first_doubt_with_flags(results.doubts)
    notes = [
        f"Note: {one.text} {'; '.join(asking.offer(one.answers).with_flags())}".strip()
        for one in results.notices
        if not one.is_doubt
    ]
    notes += ["To score one forecaster alone, give --only NAME."] if results.main.is_pool else []
    reports = (
        block
        for analysis in results.analyses
        for block in (
            *_summary(analysis, results, View(), "", is_text=True),
            *_depth(analysis),
            _open(analysis, MOST_OPEN_AS_TEXT),
        )
    )
    return blocks_as_text([*doubts, *reports, notes, problems(results.main.selection)])


def as_markdown(results: Results, view: View) -> str:
    doubts = first_doubt(results.doubts)
    notes = [f"Note: {one.text}" for one in results.notices if not one.is_doubt]
    reports = (
        block
        for analysis in results.analyses
        for block in (*_summary(analysis, results, view, prefix_of(analysis, results)), _open(analysis, view.most_open))
    )
    return blocks_as_markdown([*doubts, *reports, notes, problems(results.main.selection)])


def blocks_as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_markdown_block(block) for block in blocks if block) + "\n"


def blocks_as_text(blocks: Iterable[Block]) -> str:
    """A block is a paragraph, a list or a table."""
    text = "\n\n".join(_text_block(block) for block in blocks if block)
    return text and text + "\n"


def _summary(analysis: Analysis, results: Results, view: View, prefix: str, is_text: bool = False) -> Iterator[Block]:
    scores, board = analysis.scores, analysis.leaderboard
    yield Stressed(f"{analysis.kind.words.title}. " * (len(results.analyses) > 1) + analysis.summary.sentence)
    yield analysis.summary.detail
    yield analysis.place
    yield results.read_back if analysis is results.main else ""
    ranges = results.ranges if analysis is results.ranges else None
    can_compare = ranges is None or ranges.has_scores
    if len(board.names) > 1 and can_compare:
        yield from standings.blocks(analysis, view)
    if can_compare and (duel := analysis.duel_to_export(view.versus)):
        yield f"Head to head, on the questions both answered: {analysis.on_duel(duel)}"
    if analysis.is_pool:
        verdict = analysis.verdict if ranges and analysis.has_rivals else ""
        yield f"The figures below are the average over all {len(board.names):,} forecasters. {verdict}".strip()
    if ranges:
        from brierly.views.ranges import blocks  # Not needed without ranges.

        yield from blocks(ranges)
        return
    yield _figures(analysis)
    yield tables.common_markets(scores) or ""
    yield from _side_by_side(analysis, replace(view, find=""), is_text)
    yield analysis.advice
    found = scores.probabilities
    if view.folded and analysis.folded:
        yield tables.folded(analysis.folded)
        yield tables.ON_FOLDING
    elif found:
        yield tables.calibration(found)
    if chosen := view.chosen_range(analysis, prefix):
        yield tables.in_range(*chosen, analysis.kind)
    habits = sentences.habits(found) if found else []
    trend = sentences.trend_in_words(analysis.timeline.trend)
    yield list(filter(None, [*habits, trend, *sentences.cautions(scores), *sentences.on_price_ages(scores)]))


def _side_by_side(analysis: Analysis, view: View, is_text: bool) -> Iterator[Block]:
    """Yield the sources by question, by day and by time left. A terminal gets a long table's first rows alone."""
    if analysis.has_sources_to_compare:
        from brierly.views.question_table import MOST_IN_A_POST, QuestionTable  # Not needed for a plain list.

        questions = QuestionTable(analysis, view)
        as_text = _MOST_QUESTIONS_AS_TEXT if questions.count <= _MOST_QUESTIONS_AS_TEXT else _FIRST_QUESTIONS_AS_TEXT
        yield from questions.blocks(as_text if is_text else MOST_IN_A_POST)
    if analysis.has_sources_to_compare and analysis.has_dated_repeats:
        from brierly.views.day_chart import day_chart

        if chart := day_chart(analysis, view):
            yield from (chart.in_short(_MOST_DAYS), chart.explanation)
    yield from tables.lead_times(analysis.scores)
    if analysis.scores.markets:
        from brierly.views.time_left import missing_date

        if is_text and (missing := missing_date(analysis)):
            yield missing.with_flags


def _figures(analysis: Analysis) -> TextTable:
    scores = analysis.scores
    scale = "from 0 (perfect) up" if scores.kind.worst is None else f"from 0 (perfect) to {scores.kind.worst:g}"
    note = ". ".join(filter(None, [f"{scale}; {tables.tally(scores)}", tables.left_out(analysis)]))
    rows = [[tables.capitalized(scores.kind.words.score), score(scores.sample.mean_loss), note]]
    if scores.interval:
        rows.append(["95% interval", tables.span(scores.interval), "allowing for luck"])
    # Beside a market or rivals, to beat a coin flip is no news.
    judged = [] if analysis.has_rivals else scores.markets or list(scores.baselines.values())
    for one in [*scores.baselines.values(), *scores.markets]:
        note = "undefined" if one["skill"] is None else f"it scores {score(one['brier'])}"
        note += f" on {counted(one['n'], 'forecast')}" if one["n"] < len(scores.sample) else ""
        note += f"; {tables.verdict(one)}" if one in judged and one["skill"] is not None else ""
        rows.append([f"Skill vs {sentences.baseline_name(one)}", skill(one["skill"]), note])
    if (ranked := rps(scores)) is not None:
        rows.append(["Ranked probability score", score(ranked), "from 0 to 1; a near miss costs less"])
    if scores.probabilities:
        rows.append(["Log score", tables.log_score(scores), "higher is better"])
    return TextTable("", ["Figure", "Value", "Note"], rows, (0, 2))


def _depth(analysis: Analysis) -> Iterator[Block]:
    if not analysis.has_depth:
        return
    if found := analysis.scores.probabilities:
        yield sentences.parts_in_words(found)
    for title, noun, each in (("Over time", "Period", analysis.periods), ("By tag", "Tag", analysis.groups)):
        some = f": the {_MOST_ROWS} largest" * (len(each) > _MOST_ROWS)
        yield tables.slices(title + some, noun, each[:_MOST_ROWS], analysis.kind) if len(each) > 1 else ""
    if analysis.costliest:
        yield tables.forecasts("Worst forecasts", analysis.costliest[:5], analysis.kind)


def _open(analysis: Analysis, most: int) -> Block:
    return tables.open_forecasts(analysis.selection, most, analysis) if len(analysis.selection.unresolved) else ""


def first_doubt(doubts: Sequence[Notice]) -> list[str]:
    """Return a paragraph on the first doubt, for a reader who cannot answer it."""
    return [f"Still in doubt: {one.text} {asking.waiting(doubts)}".strip() for one in doubts[:1]]


def _first_doubt_with_flags(doubts: Sequence[Notice]) -> list[Block]:
    if not doubts:
        return []
    return [f"Check first: {doubts[0].text}", asking.offer_of_doubt(doubts[0]).with_flags(), asking.waiting(doubts)]


def problems(selection: Selection) -> list[str]:
    groups, more = in_short(selection.remarks)
    place = "{file}, line {line}: {message}" if selection.has_several_files else "Line {line}: {message}"
    lines = [f"{place.format_map(group.example)} {group.repetition}".strip() for group in groups]
    return [*lines, f"And {counted(more, 'more problem')}."] if more else lines


def _text_block(block: Block) -> str:
    if isinstance(block, str):
        return _wrapped(block)
    if isinstance(block, list):
        return "\n".join(_wrapped(item, "- ") for item in block)
    rows = [block.header, *block.rows] if block.title else block.rows
    longest = _WIDEST_CELL if block.title else 1000
    rows = [[one_line(cell if len(cell) <= longest else cell[: longest - 1] + "…") for cell in row] for row in rows]
    widths = [max(map(_columns_taken, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, index: int) -> str:
        gap = " " * (widths[index] - _columns_taken(cell))
        return cell + gap if index in block.words else gap + cell

    lines = ["  " + "  ".join(padded(cell, index) for index, cell in enumerate(row)) for row in rows]
    return "\n".join([one_line(block.title), *map(str.rstrip, lines)]).lstrip("\n")


def _wrapped(text: str, bullet: str = "") -> str:
    indents = {"initial_indent": bullet, "subsequent_indent": " " * len(bullet)}
    return textwrap.fill(one_line(text), _WIDTH, break_on_hyphens=False, break_long_words=False, **indents)  # type: ignore[arg-type]


def _columns_taken(text: str) -> int:
    """Emoji that are joined show as one."""
    shown = (c for c in re.sub("\u200d[^\\w\\s]", "", text) if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shown)


def _markdown_block(block: Block) -> str:
    if isinstance(block, str):
        return f"**{_escaped(block)}**" if isinstance(block, Stressed) else _escaped(block)
    if isinstance(block, list):
        return "\n".join(f"- {_escaped(item)}" for item in block)
    rule = ["---" if index in block.words else "--:" for index in range(len(block.header))]
    rows = [list(map(_escaped, block.header)), rule, *(list(map(_escaped, row)) for row in block.rows)]
    return (f"**{_escaped(block.title)}**\n\n" if block.title else "") + "\n".join(
        f"| {' | '.join(row)} |" for row in rows
    )


def _escaped(text: str) -> str:
    """So that the user's text makes no markup, link, mention or list."""
    text = re.sub(r"[\\`*_\[\]<>|~&#!$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text).strip())
    return re.sub(r"^([-+])(?=[-+ ])|^(\d+)([.)])(?= )", lambda mark: f"{mark[2] or ''}\\{mark[1] or mark[3]}", text)
