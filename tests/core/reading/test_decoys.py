"""Seeded records under headers that the reader does not know, beside columns that could pass for the real ones."""

import random

import pytest

from brierly.reading.vocabulary.header_words import roles_named
from records import table
from twelve import asked

UNKNOWN_HEADERS = [
    "Hunch",
    "Tally",
    "Gist",
    "Upshot",
    "Reckoning",
    "Flagged",
    "Zed",
    "Extra",
    "Kappa",
    "Ledger",
    "Aside",
]
KNOWN_HEADERS = {
    "label": ["question", "title", "event", "claim"],
    "p": ["probability", "p", "chance", "forecast", "y_prob"],
    "y": ["outcome", "result", "happened", "actual", "y_true"],
    "price": ["market", "Kalshi", "price"],
}
SPELLINGS = [("0", "1"), ("no", "yes"), ("FALSE", "TRUE"), ("N", "Y")]
LIKE_AN_OUTCOME = {
    "coin": lambda draw, p, y: draw.choice(["yes", "no"]),
    "bit": lambda draw, p, y: draw.randint(0, 1),
    "always": lambda draw, p, y: "TRUE",
    "call": lambda draw, p, y: int(p >= 0.5),
    "note": lambda draw, p, y: draw.choice(["", "late", "see diary"]),
}
LIKE_A_PROBABILITY = {
    "error": lambda draw, p, y: round((p - y) ** 2, 4),
    "other side": lambda draw, p, y: round(1 - p, 2),
    "fraction": lambda draw, p, y: round(draw.random(), 2),
    "second opinion": lambda draw, p, y: round(min(0.99, max(0.01, p + draw.gauss(0, 0.1))), 2),
    "stake": lambda draw, p, y: draw.choice([5, 10, 20, 50]),
    "age": lambda draw, p, y: draw.randint(18, 80),
}


def record(draw):
    """Columns by their meaning, the probabilities with their outcomes, and the Brier score."""
    skill, spelling, style = draw.random(), draw.choice(SPELLINGS), draw.choice(["{:.2f}", "{:.0%}", "whole"])
    chances = [draw.randint(2, 98) / 100 for _ in range(draw.choice([8, 15, 40, 120]))]
    pairs = [(p, int(draw.random() < skill * p + (1 - skill) / 2)) for p in chances]
    columns = {
        "label": [f"Matter {at} comes to pass" for at in range(len(pairs))],
        "p": [round(p * 100) if style == "whole" else style.format(p) for p in chances],
        "y": [spelling[y] for _, y in pairs],
    }
    return columns, pairs, sum((p - y) ** 2 for p, y in pairs) / len(pairs)


def as_text(draw, columns, headers):
    order = draw.sample(list(columns), len(columns))
    return table(",".join(headers[key] for key in order), zip(*(columns[key] for key in order), strict=True))


def test_the_reader_knows_none_of_the_unknown_headers():
    assert not roles_named(UNKNOWN_HEADERS)


def with_decoys(seed, *kinds):
    """How many answers it takes to get the right score, with decoys of these kinds; None if two do not."""
    draw = random.Random(seed)
    columns, pairs, brier = record(draw)
    for decoys in kinds:
        for name in draw.sample(list(decoys), draw.randint(1, 2)):
            columns[name] = [decoys[name](draw, p, y) for p, y in pairs]
    headers = dict(zip(columns, draw.sample(UNKNOWN_HEADERS, len(columns)), strict=True))
    text = as_text(draw, columns, headers)

    def is_right(result):
        """Several columns of probabilities are one forecaster each, so the right score may be one of theirs."""
        own = [one for one in result["forecasters"] if one["name"] == headers["p"]]
        return any((one["n"], one["brier"]) == (len(pairs), pytest.approx(brier)) for one in own or [result])

    readings = [{}]
    for answers_given in range(3):
        further = []
        for options in readings:
            result, questions = asked(text, **options)
            if result and is_right(result):
                return answers_given
            further += [options | answer["options"] for answers in questions.values() for answer in answers]
        readings = further
    return None


def asks_about_a_clean_record(seed):
    draw = random.Random(seed)
    columns, pairs, brier = record(draw)
    if draw.random() < 0.5:
        columns["price"] = [LIKE_A_PROBABILITY["second opinion"](draw, p, y) for p, y in pairs]
    headers = {key: draw.choice(KNOWN_HEADERS[key]) for key in columns}
    result, questions = asked(as_text(draw, columns, headers))
    assert result["brier"] == pytest.approx(brier)
    return bool(questions)


@pytest.mark.parametrize("decoys", [LIKE_AN_OUTCOME, LIKE_A_PROBABILITY])
def test_the_score_is_right_or_one_answer_makes_it_right(decoys):
    assert [seed for seed in range(80) if with_decoys(seed, decoys) not in (0, 1)] == []


def test_decoys_for_both_roles_take_one_answer_for_each():
    assert [seed for seed in range(40) if with_decoys(seed, LIKE_AN_OUTCOME, LIKE_A_PROBABILITY) is None] == []


def test_clean_records_are_seldom_asked_about():
    assert sum(map(asks_about_a_clean_record, range(200))) <= 0.02 * 200
