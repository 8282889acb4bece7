"""Made-up ranges, in each of the forms that people keep them in."""

from random import Random

import brierly

# A question, the two ends of its 90% range, and the outcome. Seven hold, one is too low and four are too high.
QUIZ = [
    ("Gate mended", 200, 400, 330),
    ("Pond freezes", 1850, 1900, 1889),
    ("Plums ripen", 30, 45, 52),
    ("Ferry runs", 5, 9, 9),
    ("Choir tours", 0.2, 0.6, 0.9),
    ("Mill reopens", 60, 75, 78),
    ("Bees swarm", 900, 1200, 1100),
    ("Roof leaks", 12, 20, 11),
    ("Fair is held", 40, 40, 40),
    ("Lambs early", 7000, 9000, 8849),
    ("Road floods", 3, 8, 14),
    ("Bell is cast", -10, -2, -4),
]
QUIZ_WIS = 12.2975


def quiz(line, header=None, ranges=QUIZ):
    lines = [line.format(q=question, low=low, high=high, y=outcome) for question, low, high, outcome in ranges]
    return "\n".join([*filter(None, [header]), *lines]) + "\n"


def scored(given, **options):
    """The report of a text, or of several by name."""
    return brierly.score_forecasts(**{"text" if isinstance(given, str) else "texts": given}, **options)


def codes(remarks):
    return [one["code"] for one in remarks]


def contest(people, questions=30, unit=lambda _question: 1, seed=1):
    """A table of 80% ranges. `people` gives each name its typical miss, and `unit` each question its size."""
    draw, lines = Random(seed), ["forecaster,question,q10,q90,actual"]
    for question in range(questions):
        truth, size = draw.gauss(0, 5), unit(question)
        for name, miss in people.items():
            middle = truth + draw.gauss(0, miss)
            cells = (size * value for value in (middle - 1.3 * miss, middle + 1.3 * miss, truth))
            lines.append(",".join([name, f"Q{question}", *map(repr, cells)]))
    return "\n".join(lines) + "\n"


def hub_file(shift, day="2026-01-03", targets=("cases",)):
    """One model's file for one round: two places, two horizons and three quantiles, and a mean beside each forecast."""
    lines = ["reference_date,target,horizon,location,target_end_date,output_type,output_type_id,value"]
    for target in targets:
        for location, size in (("01", 100), ("US", 5000)):
            for horizon, end in enumerate(("2026-01-10", "2026-01-17"), 1):
                start = f"{day},{target},{horizon},{location},{end}"
                lines += [f"{start},quantile,{level},{size * level + shift}" for level in (0.25, 0.5, 0.75)]
                lines.append(f"{start},mean,NA,{size / 2}")
    return "\n".join(lines) + "\n"


HUB_TRUTH = "date,location,observation\n" + "".join(
    f"2026-01-{day},{location},{value}\n"
    for day, values in (("03", (1, 2, 3)), ("10", (50, 7, 2500)), ("17", (90, 7, 1000)))
    for location, value in zip(("01", "02", "US"), values, strict=True)
)
