"""Seeded input files for the benchmarks."""

from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path
from statistics import NormalDist

import numpy as np

from sitebuild.paths import ROOT

FOLDER = ROOT / ".build" / "benchmark-inputs"


def _draw(count: int, decimals: int) -> Iterable[tuple[float, int, float]]:
    random = np.random.default_rng(count)
    truth = random.uniform(0.02, 0.98, count)
    own, market = ((truth + random.normal(0, 0.08, count)).clip(0.001, 0.999).round(decimals) for _ in range(2))
    return zip(own.tolist(), (random.random(count) < truth).astype(int).tolist(), market.tolist(), strict=True)


def _write(name: str, header: str, lines: Iterable[str]) -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_text("\n".join([header, *lines]) + "\n", encoding="utf-8")
    return FOLDER / name


def clean(rows: int, decimals: int = 3) -> Path:
    lines = (f"{p},{y},{m}" for p, y, m in _draw(rows, decimals))
    return _write(f"clean-{rows}-{decimals}.csv", "probability,outcome,market", lines)


def messy(rows: int) -> Path:
    """The same numbers as `clean`, as percents and words, with a question for each row and one bad row."""
    lines = [
        f'"Will item {row}; the next one, ship?";{100 * p:.3g}%;{"yes" if y else "no"};{100 * m:.3g}%'
        for row, (p, y, m) in enumerate(_draw(rows, 3))
    ]
    lines[rows // 2] = '"A slip";7o%;yes;60%'
    return _write(f"messy-{rows}.csv", "question;probability;outcome;market", lines)


def tournament(forecasters: int) -> Path:
    """Each answers 20 of 200 questions."""
    questions = np.random.default_rng(0).random((forecasters, 200)).argsort()[:, :20].ravel().tolist()
    each = enumerate(zip(questions, _draw(len(questions), 2), strict=True))
    lines = (f"Q{question},F{row // 20},{p},{question % 2}" for row, (question, (p, _, _)) in each)
    return _write(f"tournament-{forecasters}.csv", "question,forecaster,probability,outcome", lines)


def predictions(questions: int) -> Path:
    sections = (
        f"\n# Will item {number} ship?\n\n- resolves: yes if it ships\n- resolve_by: 2026-06-30\n- status: resolved\n"
        f"- outcome: {'yes' if y else 'no'}\n\n## Forecasts\n\n- 2026-05-01 · person · {p} · on track\n"
        f"- 2026-05-02 · agent:news · {m}"
        for number, (p, y, m) in enumerate(_draw(questions, 3))
    )
    still_open = "\n# Will item new ship?\n\n- resolves: yes if it ships\n- resolve_by: 2999-06-30"
    return _write(
        f"predictions-{questions}.md", f"---\npredictions: 1\nupdated: 2026-05-02\n---\n{still_open}", sections
    )


def sparse_sheet(questions: int) -> Path:
    """A column for each of 900 forecasters, with 2% of the cells filled."""
    random = np.random.default_rng(questions)
    cells = np.where(random.random((questions, 900)) < 0.02, random.integers(2, 99, (questions, 900)).astype(str), "")
    lines = (f"Question {at},{at % 2},{','.join(row)}" for at, row in enumerate(cells.tolist()))
    return _write(
        f"sparse-{questions}.csv", f"question,outcome,{','.join(f'Entrant {at}' for at in range(900))}", lines
    )


def three_files(rows: int) -> list[Path]:
    """Ten dated forecasts and ten prices on each question, and the answers in another order."""
    drawn = list(enumerate(_draw(rows, 3)))
    own = (f"Item {row // 10},2026-03-{row % 10 + 11},{p}" for row, (p, _, _) in drawn)
    answers = (f"Item {row // 10},{y}" for row, (_, y, _) in drawn[::-10])
    prices = (f"Item {row // 10},2026-03-{row % 10 + 10},{m}" for row, (_, _, m) in drawn)
    return [
        _write(f"forecasts-{rows}.csv", "question,date,probability", own),
        _write(f"answers-{rows}.csv", "question,outcome", answers),
        _write(f"prices-{rows}.csv", "question,date,price", prices),
    ]


def small_files(count: int) -> tuple[list[Path], list[Path]]:
    """Return a file of 20 forecasts for each of so many people, and the same rows as one file. Each has the answers."""
    rows = [(f"person-{at // 20}", f"Item {at % 20},{p}") for at, (p, _, _) in enumerate(_draw(20 * count, 2))]
    answers = _write("small-answers.csv", "question,outcome", (f"Item {at},{at % 2}" for at in range(20)))
    apart = [
        _write(f"{rows[start][0]}.csv", "question,probability", (cells for _, cells in rows[start : start + 20]))
        for start in range(0, len(rows), 20)
    ]
    together = _write("small-together.csv", "forecaster,question,probability", map(",".join, rows))
    return [*apart, answers], [together, answers]


def text_columns(count: int) -> list[Path]:
    """Return 2,000 forecasts and their answers, each with so many further columns of words that both files share."""
    random = np.random.default_rng(count)

    def with_words(name: str, header: str, starts: list[str]) -> Path:
        words = random.integers(0, 500, (len(starts), count)).tolist()
        lines = (",".join([start, *(f"word{n}" for n in row)]) for start, row in zip(starts, words, strict=True))
        return _write(
            f"{name}-{count}-columns.csv", ",".join([header, *(f"{name} {at}" for at in range(count))]), lines
        )

    drawn = list(enumerate(_draw(2000, 3)))
    return [
        with_words("left", "question,probability", [f"Item {at},{p}" for at, (p, _, _) in drawn]),
        with_words("right", "question,outcome", [f"Item {at},{y}" for at, (_, y, _) in drawn]),
    ]


def matches(rows: int) -> Path:
    """Three-way forecasts beside a bookmaker's decimal odds."""
    random = np.random.default_rng(rows)
    truth = random.dirichlet([9, 6, 7], rows)
    own, book = (np.exp(np.log(truth) + random.normal(0, 0.15, truth.shape)) for _ in range(2))
    own = (own / own.sum(axis=1, keepdims=True)).round(3)
    own[:, 2] = (1 - own[:, 0] - own[:, 1]).round(3)
    odds = (book.sum(axis=1, keepdims=True) / book / 1.05).round(2).clip(1.01)
    results = np.array(["home", "draw", "away"])[
        (random.random(rows)[:, None] > truth.cumsum(axis=1)[:, :2]).sum(axis=1)
    ]
    each = zip(own.tolist(), odds.tolist(), results.tolist(), strict=True)
    lines = (",".join(map(str, [*p, *prices, result])) for p, prices, result in each)
    return _write(f"matches-{rows}.csv", "home,draw,away,odds_home,odds_draw,odds_away,result", lines)


def json_lines(rows: int) -> Path:
    drawn = enumerate(_draw(rows, 3))
    first, *rest = (f'{{"id": "q{at}", "probability": {p}, "outcome": {y}, "market": {m}}}' for at, (p, y, m) in drawn)
    return _write(f"lines-{rows}.jsonl", first, rest)


def quantile_rows(rows: int) -> list[Path]:
    """Return ten models' forecasts for 50 places at a hub's 23 levels, with a row for each quantile, and the truth."""
    levels = [0.01, 0.025, *(step / 20 for step in range(1, 20)), 0.975, 0.99]
    points = np.array([NormalDist().inv_cdf(level) for level in levels])
    random, questions = np.random.default_rng(rows), -(-rows // (10 * len(levels)))
    keys = [f"{at % 50 + 1:02},{date(2020, 1, 4) + timedelta(weeks=at // 50)}" for at in range(questions)]
    truth = random.uniform(200, 2000, questions)
    centres = truth[:, None] + random.normal(0, 50, (questions, 10))
    values = (centres[:, :, None] + points * random.uniform(30, 80, (questions, 10, 1))).round(2).tolist()
    lines = (
        f"model-{model},{key},quantile,{level},{value}"
        for key, models in zip(keys, values, strict=True)
        for model, quantiles in enumerate(models)
        for level, value in zip(levels, quantiles, strict=True)
    )
    observed = (f"{key},{round(value)}" for key, value in zip(keys, truth.tolist(), strict=True))
    return [
        _write(f"quantiles-{rows}.csv", "model_id,location,target_end_date,output_type,output_type_id,value", lines),
        _write(f"observed-{rows}.csv", "location,date,observation", observed),
    ]
