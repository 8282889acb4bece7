"""A seeded record, split into files in any way, gives the figures of its single table."""

import random

import pytest

from records import report, table


def made_up(draw):
    """Each person forecasts on a day of their own. Prices move daily, and go on after the last forecast."""
    questions = [f"Matter {letter} comes to pass" for letter in "ABCDEFGHJKLMNP"[: draw.randint(3, 14)]]
    outcomes = {question: draw.choice(["yes", "no", "yes", "no", "void"]) for question in questions[2:]}
    outcomes |= {questions[0]: "yes", questions[1]: "no"}
    days = dict(zip(["Ada", "Ben", "Cy", "Dee"][: draw.randint(2, 4)], draw.sample(range(13, 20), 4), strict=False))
    forecasts = {
        (who, q): draw.randint(2, 98) for who in days for q in questions if q in questions[:2] or draw.random() < 0.8
    }
    prices = {
        (day, q): draw.randint(2, 98) for day in range(12, 22) for q in questions if day == 12 or draw.random() < 0.5
    }
    return outcomes, days, forecasts, prices


def single_table(outcomes, days, forecasts, prices):
    rows = [
        (
            who,
            q,
            f"2026-01-{days[who]}",
            p,
            outcomes[q],
            prices[max(key for key in prices if key[1] == q and key[0] <= days[who])],
        )
        for (who, q), p in forecasts.items()
    ]
    return table("forecaster,question,date,probability,outcome,market", rows)


def split(draw, outcomes, days, forecasts, prices):
    def shuffled(header, rows):
        order = draw.sample(range(len(header)), len(header))
        return table(
            ",".join(header[at] for at in order), ([row[at] for at in order] for row in draw.sample(rows, len(rows)))
        )

    questions = list(outcomes)
    spelled = draw.choice([str, str.upper, str.lower])
    files = {"key.csv": shuffled(["item", "result"], [(spelled(q), y) for q, y in outcomes.items()])}
    long = [(who, q, f"2026-01-{days[who]}", p) for (who, q), p in forecasts.items()]
    match draw.choice(["long", "wide", "a file each"]):
        case "long":
            files["all.csv"] = shuffled(["who", "question", "date", "chance"], long)
        case "wide":
            rows = [
                (who, f"2026-01-{day}", *(forecasts.get((who, q), "") for q in questions)) for who, day in days.items()
            ]
            files["form.csv"] = shuffled(["Name", "Timestamp", *questions], rows)
        case _:
            files |= {
                f"{who}.csv": shuffled(["event", "date", "p"], [row[1:] for row in long if row[0] == who])
                for who in days
            }
    if draw.random() < 0.5:
        files["px.csv"] = shuffled(
            ["contract", "time", "price"], [(q, f"2026-01-{day}", m) for (day, q), m in prices.items()]
        )
    else:
        rows = [(f"2026-01-{day}", *(prices.get((day, q), "") for q in questions)) for day in range(12, 22)]
        files["px.csv"] = shuffled(["timestamp", *map(spelled, questions)], rows)
    return dict(draw.sample(list(files.items()), len(files)))


def figures(result):
    people = sorted(result["forecasters"], key=lambda one: one["name"])
    numbers = [
        number
        for one in [result, *people]
        for number in (one["n"], one["questions"], one["brier"], one["markets"][0]["n"], one["markets"][0]["brier"])
    ]
    return [one["name"] for one in people], pytest.approx([*numbers, *result["interval"]])


@pytest.mark.parametrize("seed", range(40))
def test_split_files_give_the_figures_of_the_single_table(seed):
    draw = random.Random(seed)
    record = made_up(draw)
    names, numbers = figures(report(split(draw, *record)))
    assert (names, numbers.expected) == figures(report(single_table(*record)))
