"""Made-up records to load with one click. No person, market or event in them is real."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import permutations

OPENING = """\
Rain on Saturday, 70%, yes, 60%
Rovers win the derby, 35%, no, 45%
Bridge opens by June, 20%, no, 30%
Council backs bike lanes, 85%, yes, 70%
Coffee price tops 4.50, 40%, yes, 35%
Night train is late, 65%, yes, 55%
Museum show sells out, 90%, yes, 85%
Snow before December, 15%, no, 20%
Mayor runs again, 75%, no, 70%
Ferry strike is called, 55%, yes, 45%
Library budget passes, 80%, yes, 65%
Marathon record falls, 10%, no, 15%
"""


@dataclass(frozen=True)
class Example:
    label: str
    make: Callable[[], str]
    # Files that are opened beside the text, by name.
    make_files: Callable[[], dict[str, str]] = dict


def _draws(seed: int) -> Iterator[float]:
    """Park and Miller's generator: the same numbers on every Python."""
    while True:
        seed = seed * 48_271 % 2_147_483_647
        yield seed / 2_147_483_647


def _stated(truth: float, draws: Iterator[float], boldness: float, noise: float, step: int = 5) -> int:
    log_odds = boldness * math.log(truth / (1 - truth)) + noise * (next(draws) + next(draws) - 1) * 2
    return min(100 - step, max(step, round(100 / (1 + math.exp(-log_odds)) / step) * step))


def _year() -> str:
    draws, lines = _draws(20_260_101), ["Date,Question,Tag,Probability,Outcome,Market"]
    for number in range(240):
        truth, tag = 0.05 + 0.9 * next(draws), ("sport", "weather", "politics", "work")[int(next(draws) * 4)]
        outcome = "" if number >= 234 else "yes" if next(draws) < truth else "no"
        own, market = _stated(truth, draws, 2.2, 0.9), _stated(truth, draws, 1, 0.3, step=1)
        day = date(2025, 1, 1) + timedelta(days=number * 1.5)
        lines.append(f"{day},Made-up question {number + 1},{tag},{own}%,{outcome},{market}%")
    return "\n".join(lines) + "\n"


def _tournament() -> str:
    people = {"Owl": (1, 0.3), "Fox": (1.1, 0.7), "Hare": (2.4, 1), "Tortoise": (0.4, 0.4), "Magpie": (0.8, 1.8)}
    draws, lines = _draws(19_500_101), ["Question,Forecaster,Probability,Outcome"]
    for number in range(1, 61):
        truth = 0.04 + 0.92 * next(draws)
        outcome = "yes" if next(draws) < truth else "no"
        lines += [
            f"Made-up question {number},{name},{_stated(truth, draws, *style)}%,{outcome}"
            for name, style in people.items()
        ]
    return "\n".join(lines) + "\n"


def _matches() -> str:
    teams = ("Rovers", "Albion", "Harbour", "Town", "Wanderers", "Athletic", "Forest Vale", "Old Mill")
    draws, lines = _draws(18_631_026), ["Date,Match,Home,Draw,Away,Odds home,Odds draw,Odds away,Result"]
    for number, (home, away) in enumerate(permutations(range(len(teams)), 2)):
        edge = 0.3 + 0.35 * (away - home)
        truth, own, book = (_three_ways(edge + noise * (2 * next(draws) - 1)) for noise in (0, 0.7, 0.3))
        percents = [round(100 * own[0]), round(100 * own[1])]
        cells: list[object] = [
            date(2025, 8, 16) + timedelta(days=number * 37 % 56 // 2 * 7),
            f"{teams[home]} v {teams[away]}",
        ]
        cells += [f"{one}%" for one in (*percents, 100 - sum(percents))] + [f"{1 / (1.05 * p):.2f}" for p in book]
        luck = next(draws)
        lines.append(
            ",".join(map(str, [*cells, "home" if luck < truth[0] else "away" if luck > 1 - truth[2] else "draw"]))
        )
    return "\n".join([lines[0], *sorted(lines[1:])]) + "\n"


def _three_ways(edge: float) -> tuple[float, float, float]:
    home, away = (1 / (1 + math.exp(0.55 - side)) for side in (edge, -edge))
    return home, 1 - home - away, away


def _races() -> str:
    """A model and two markets close in on the result of each race, week by week."""
    first = ("Ash", "Birch", "Elm", "Fern", "Hazel", "Oak")
    places = [start + end for start in first for end in ("ford", "field", "mouth", "wick")]
    draws, polling_day = _draws(20_251_110), date(2025, 11, 4)
    lines = ["Race,Date,Model probability,Market A,Market B,Outcome,Resolution date"]
    for place in places:
        margin, surprise = (size * (next(draws) + next(draws) - 1) for size in (5, 2))
        drift = 4 * (next(draws) + next(draws) - 1)
        outcome = "yes" if margin + surprise > 0 else "no"
        for days_left in (*range(119, 0, -7), 3, 1):
            chance = 1 / (1 + math.exp(-margin - drift * math.sqrt(days_left / 120)))
            styles = ((1.5, 0.2 + days_left / 100), (1, 0.3), (0.8, 0.5))
            model, *prices = (_stated(chance, draws, boldness, noise, step=1) for boldness, noise in styles)
            day = polling_day - timedelta(days=days_left)
            lines.append(f"Teal wins {place},{day},{model}%,{prices[0]}¢,{prices[1]}¢,{outcome},{polling_day}")
    return "\n".join(lines) + "\n"


def _open_questions() -> str:
    return """\
Question,My forecast,Outcome,Market A,Market B
Rovers win the cup,35%,,22¢,25¢
Tram line opens by spring,60%,,71¢,68¢
River floods the park,15%,,14¢,
Festival moves indoors,45%,,20¢,27¢
New mayor by autumn,8%,,11¢,9¢
"""


def _quiz() -> str:
    """A calibration quiz about a made-up town, with one question still open."""
    return """\
Height of the clock tower: 90% between 30 and 55 m, actual 48 m
Year the bridge opened: 90% between 1850 and 1900, actual 1889
Runners in the next marathon: 90% between 900 and 1,500
People in the town: 90% between 12k and 20k, actual 26,400
Price of a ferry ticket: 90% between $5 and $9, actual $9
Coldest night: 90% between -10 and -2, actual -4
Turnout at the last vote: 90% between 60% and 75%, actual 52%
Books in the library: 90% between 9,000 and 30,000, actual 21,500
Steps up the lighthouse: 90% between 80 and 150, actual 187
Rainy days a year: 90% between 110 and 160, actual 171
Length of the river: 90% between 40 and 90 km, actual 64 km
Beehives in the park: 90% between 3 and 8, actual 14
Age of the oldest oak: 90% between 200 and 400, actual 330
"""


def _contest() -> tuple[str, dict[str, str]]:
    """A form's sheet, an answer key with one misspelt question, and a market's prices."""
    questions = [line.split(", ")[0] for line in OPENING.splitlines()]
    draws, people = _draws(20_260_214), {"Owl": (1, 0.3), "Fox": (1.1, 0.7), "Hare": (2.4, 1), "Magpie": (0.8, 1.8)}
    truths = [int(line.split(", ")[3].rstrip("%")) / 100 for line in OPENING.splitlines()]
    sheet = [f"Timestamp,Name,{','.join(questions)}"]
    for day, (name, style) in enumerate(people.items(), 1):
        sheet.append(f"2026-01-{4 * day:02} 18:00,{name},{','.join(str(_stated(p, draws, *style)) for p in truths)}")
    key = [f"{name},{line.split(', ')[2]}" for name, line in zip(questions, OPENING.splitlines(), strict=True)]
    prices = [
        f"{question},2026-01-{day:02},{_stated(truth, draws, 1, 0.2, step=1)}¢"
        for question, truth in zip(questions, truths, strict=True)
        for day in (1, 8, 15)
    ]
    files = {
        "answers.csv": "\n".join(["Question,Outcome", *key]).replace("Museum", "Musuem"),
        "market.csv": "\n".join(["Question,Date,Price", *prices]),
    }
    return "\n".join(sheet) + "\n", files


EXAMPLES = {
    "short": Example("A short list", lambda: OPENING),
    "year": Example("A year of forecasts", _year),
    "markets": Example("Beside two markets", _races),
    "tournament": Example("A tournament", _tournament),
    "matches": Example("Home, draw or away", _matches),
    "ranges": Example("Ranges", _quiz),
    "files": Example("Several files", lambda: _contest()[0], lambda: _contest()[1]),
    "open": Example("Not yet resolved", _open_questions),
}
