"""Four forecasts over three options, as people write them down. Each form scores 0.51."""

import json

FOUR = [
    ("Gate mended", (0.5, 0.3, 0.2), 0),
    ("Pond freezes", (0.2, 0.3, 0.5), 1),
    ("Plums ripen", (0.6, 0.25, 0.15), 0),
    ("Ferry runs", (0.35, 0.3, 0.35), 2),
]
TREES, SIDES = ["Elm", "Oak", "Ash"], ["home", "draw", "away"]
RANGES = ["under 2%", "2-3%", "over 3%"]
TEAMS = [("Rovers", "Town"), ("City", "United"), ("Wanderers", "Rovers"), ("Town", "Albion")]


def by_question(header, line, questions=FOUR):
    """`line` takes the question's number, its title, the probabilities and the winner's place."""
    return "\n".join([header, *(line(i, *question) for i, question in enumerate(questions)), ""])


def by_option(header, line, questions=FOUR):
    """`line` takes the option's place too, and its probability alone."""
    return by_question(header, lambda i, q, p, w: "\n".join(line(i, q, k, p[k], w) for k in range(len(p))), questions)


def cells(values, show=str, s=","):
    return s.join(map(show, values))


def percent(p):
    return f"{p * 100:g}"


def odds(p):
    return f"{1 / (p * 1.05):.12g}"


def american(p):
    gain = float(odds(p)) - 1
    return f"+{100 * gain:.9f}" if gain >= 1 else f"-{100 / gain:.9f}"


def typed(p, form="{n} {v}%", s=", "):
    return s.join(form.format(n=name, v=percent(x), x=x) for name, x in zip(TREES, p, strict=True))


FORMS = {
    "percents beside H, D and A": by_question(
        "Match,Home %,Draw %,Away %,Result", lambda i, q, p, w: f"{q},{cells(p, percent)},{'HDA'[w]}"
    ),
    "headed 1, X and 2": by_question(
        "Match;1;X;2;Result", lambda i, q, p, w: f"{q};{cells(p, percent, ';')};{'1X2'[w]}"
    ),
    "the winning team by name": by_question(
        "date,home_team,away_team,p_home,p_draw,p_away,winner",
        lambda i, q, p, w: f"2026-01-1{i},{cells(TEAMS[i])},{cells(p)},{[TEAMS[i][0], 'Draw', TEAMS[i][1]][w]}",
    ),
    "the result as a score": by_question(
        "Home,Away,Home win,Draw,Away win,Score",
        lambda i, q, p, w: f"{cells(TEAMS[i])},{cells(p, lambda x: percent(x) + '%')},{['2-1', '0-0', '1-3'][w]}",
    ),
    "decimal odds": by_question(
        "game,odds_1,odds_x,odds_2,result", lambda i, q, p, w: f"{q},{cells(p, odds)},{'1X2'[w]}"
    ),
    "American odds": by_question(
        "game,home_ml,draw_ml,away_ml,result", lambda i, q, p, w: f"{q},{cells(p, american)},{SIDES[w]}"
    ),
    "prices in cents": by_question(
        "q,Elm,Oak,Ash,winner", lambda i, q, p, w: f"{q},{cells(p, lambda x: f'{x * 104:g}¢')},{TREES[w]}"
    ),
    "classes from 0": by_question("id,p0,p1,p2,label", lambda i, q, p, w: f"{i},{cells(p)},{w}"),
    "classes from 1": by_question("prob_1,prob_2,prob_3,y_true", lambda i, q, p, w: f"{cells(p)},{w + 1}"),
    "named columns and class numbers": by_question("cat,dog,bird,label", lambda i, q, p, w: f"{cells(p)},{w}"),
    "as pandas writes an array": by_question(",0,1,2,y", lambda i, q, p, w: f"{i},{cells(p)},{w}"),
    "beside the predicted class": by_question(
        "obs,.pred_class,.pred_Elm,.pred_Oak,.pred_Ash",
        lambda i, q, p, w: f"{TREES[w]},{TREES[p.index(max(p))]},{cells(p)}",
    ),
    "an outcome column for each": by_question(
        "q,p_elm,p_oak,p_ash,won_elm,won_oak,won_ash",
        lambda i, q, p, w: f"{q},{cells(p)},{cells([int(k == w) for k in range(3)])}",
    ),
    "each beside its outcome": by_question(
        "q,elm,elm_won,oak,oak_won,ash,ash_won",
        lambda i, q, p, w: f"{q}," + ",".join(f"{p[k]},{int(k == w)}" for k in range(3)),
    ),
    "each beside its odds": by_question(
        "q,Elm_p,Elm_odds,Oak_p,Oak_odds,Ash_p,Ash_odds,winner",
        lambda i, q, p, w: f"{q}," + ",".join(f"{x},{odds(x)}" for x in p) + f",{TREES[w]}",
    ),
    "two sets": by_question(
        "q,Ann home,Ann draw,Ann away,Bob home,Bob draw,Bob away,result",
        lambda i, q, p, w: f"{q},{cells(p)},{cells(p)},{SIDES[w]}",
    ),
    "a forecaster column": by_question(
        "q,who,home,draw,away,result",
        lambda i, q, p, w: f"{q},Ann,{cells(p)},{SIDES[w]}\n{q},Bob,{cells(p)},{SIDES[w]}",
    ),
    "no header": by_question("", lambda i, q, p, w: f"{q},{cells(p)},{'HDA'[w]}"),
    "no header, class numbers": by_question("", lambda i, q, p, w: f"{cells(p)},{w}"),
    "decimal commas": by_question(
        "Q\tElm\tOak\tAsh\tWinner",
        lambda i, q, p, w: f"{q}\t" + cells(p, lambda x: str(x).replace(".", ","), "\t") + f"\t{TREES[w].upper()}",
    ),
    "Markdown": by_question(
        "|Q|Elm|Oak|Ash|Winner|\n|-|-|-|-|-|",
        lambda i, q, p, w: f"|{q}|{cells(p, lambda x: percent(x) + '%', '|')}|{TREES[w]}|",
    ),
    "win, draw and loss": by_question("opponent,win,draw,loss,result", lambda i, q, p, w: f"{q},{cells(p)},{'WDL'[w]}"),
    "rows with the winner named": by_option(
        "question,option,probability,winner", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{TREES[w]}"
    ),
    "rows under choice, named": by_option(
        "question,choice,probability,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{TREES[w]}"
    ),
    "rows under choice": by_option(
        "question,choice,probability,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{int(k == w)}"
    ),
    "the winner on the first row alone": by_option(
        "question,option,probability,winner", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{TREES[w] * (k == 0)}"
    ),
    "a tick beside blanks": by_option(
        "Race,Candidate,Chance,Won", lambda i, q, k, p, w: f"{q},{TREES[k]}{i},{percent(p)}%,{'✓' * (k == w)}"
    ),
    "rows under name": by_option("race,name,p,won", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{int(k == w)}"),
    "horses and odds": by_option(
        "race_id,horse,odds,won", lambda i, q, k, p, w: f"{100 + i},{TREES[k]}{i},{odds(p)},{int(k == w)}"
    ),
    "rows with a market": by_option(
        "race,party,prob,market,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{p * 1.1:.3f},{int(k == w)}"
    ),
    "options headed outcome": by_option(
        "market,outcome,probability,winner", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{k == w}"
    ),
    "options headed answer": by_option(
        "question,answer,probability,correct", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{k == w}"
    ),
    "rows with a column for each forecaster": by_option(
        "question,option,Ann,Bob,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{p},{int(k == w)}"
    ),
    "rows with no question": by_option(
        "option,probability,outcome", lambda i, q, k, p, w: f"{TREES[k]},{p},{int(k == w)}"
    ),
    "the question on the first row alone": by_option(
        "question,option,probability,outcome", lambda i, q, k, p, w: f"{q * (k == 0)},{TREES[k]},{p},{int(k == w)}"
    ),
    "one title for every question": by_option(
        "date,question,option,probability,outcome",
        lambda i, q, k, p, w: f"2026-01-1{i},Weather,{TREES[k]},{p},{int(k == w)}",
    ),
    "rows with no header": by_option("", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{int(k == w)}"),
    "rows of a match": by_option(
        "match,selection,probability,result", lambda i, q, k, p, w: f"{q},{SIDES[k]},{p},{'HDA'[w]}"
    ),
    "an object of options": json.dumps(
        [{"question": q, "probabilities": dict(zip(TREES, p, strict=True)), "answer": TREES[w]} for q, p, w in FOUR]
    ),
    "objects with options of their own": json.dumps(
        [
            {
                "question": q,
                "forecast": {n + q[0:2]: x for n, x in zip(TREES, p, strict=True)},
                "resolution": TREES[w] + q[:2],
            }
            for q, p, w in FOUR
        ]
    ),
    "a list of objects": json.dumps(
        [
            {
                "question": q,
                "options": [{"name": n, "probability": x} for n, x in zip(TREES, p, strict=True)],
                "answer": TREES[w],
            }
            for q, p, w in FOUR
        ]
    ),
    "the answer by number": "\n".join(
        json.dumps({"id": q, "choices": TREES, "probs": p, "answer": w}) for q, p, w in FOUR
    ),
    "the answer by letter": json.dumps(
        [{"id": q, "choices": TREES, "probs": p, "answer": "ABC"[w]} for q, p, w in FOUR]
    ),
    "lists with no names": json.dumps([{"probs": p, "label": w} for q, p, w in FOUR]),
    "lists beside a yes/no question": json.dumps(
        [{"question": q, "options": TREES, "prediction": p, "answer": TREES[w]} for q, p, w in FOUR]
        + [{"question": "Rain", "prediction": 0.7, "answer": "yes"}]
    ),
    "lists with a market": json.dumps(
        [
            {"question": q, "options": TREES, "prediction": p, "market": [x * 1.04 for x in p], "answer": TREES[w]}
            for q, p, w in FOUR
        ]
    ),
    "Python lists in cells": by_question(
        "q,options,probabilities,outcome", lambda i, q, p, w: f'{q},"{TREES}","{list(p)}",{TREES[w]}'
    ),
    "typed options in a cell": by_question(
        "question,forecast,outcome", lambda i, q, p, w: f'{q},"{typed(p)}",{TREES[w]}'
    ),
    "a Python dict in a cell": by_question(
        "question,forecast,outcome", lambda i, q, p, w: f'{q},"{dict(zip(TREES, p, strict=True))}",{TREES[w]}'
    ),
    "bullets and arrows": by_question("My picks", lambda i, q, p, w: f"- {q}? {typed(p)} -> {TREES[w]}"),
    "numbered, with slashes": by_question(
        "", lambda i, q, p, w: f"{i + 1}. {q} - {typed(p, s=' / ')}. Winner: {TREES[w]}"
    ),
    "the percent first": by_question("", lambda i, q, p, w: f"{q}: {typed(p, '{v}% {n}')}; {TREES[w]} won"),
    "spaces alone": by_question("", lambda i, q, p, w: f"{q}: {typed(p, s=' ')} {TREES[w]}"),
    "fractions": by_question("", lambda i, q, p, w: f"{q}: {typed(p, '{n} {x}')}; {TREES[w].lower()}"),
    "bare percents": by_question("", lambda i, q, p, w: f"{q} 2026: {typed(p, '{n} {v}')}; {TREES[w]}"),
    "commas alone": by_question("", lambda i, q, p, w: f"{q}, {typed(p, '{n}: {v}%')}, {TREES[w]}"),
    "brackets": by_question("", lambda i, q, p, w: f"{q}: {typed(p, '{n} ({v}%)')} ({TREES[w]})"),
    "no label": by_question("", lambda i, q, p, w: f"{typed(p)}; {TREES[w]}"),
    "semicolons alone": by_question("", lambda i, q, p, w: f"{q}: {typed(p, s='; ')}; {TREES[w]}"),
    "among yes/no lines": by_question("", lambda i, q, p, w: f"{q}: {typed(p)} — {TREES[w]}")
    + "Rain 70% yes\nSnow 20% no\nOpen one: A 50%, B 25%, C 25%\n",
    "percents in the names": by_question(
        "",
        lambda i, q, p, w: f"{q}: {cells(map('{} {:.0%}'.format, RANGES, p), s=', ')}; {RANGES[w]}",
    ),
    "results in another file": {
        "mine.csv": by_question("match,home,draw,away", lambda i, q, p, w: f"{q},{cells(p)}"),
        "res.csv": by_question("match,result", lambda i, q, p, w: f"{q},{SIDES[w]}"),
    },
    "rows, and winners in another file": {
        "mine.csv": by_option("question,option,probability", lambda i, q, k, p, w: f"{q},{TREES[k]},{p}"),
        "res.csv": by_question("question,winner", lambda i, q, p, w: f"{q},{TREES[w]}"),
    },
    "rows in both files": {
        "mine.csv": by_option("question,option,probability", lambda i, q, k, p, w: f"{q},{TREES[k]},{p}"),
        "res.csv": by_option("question,option,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{int(k == w)}"),
    },
    "options in another file": {
        "mine.json": json.dumps([{"id": q, "prediction": p} for q, p, w in FOUR]),
        "q.json": json.dumps([{"id": q, "options": TREES, "answer": TREES[w]} for q, p, w in FOUR]),
    },
    "a file for each forecaster": {
        "ann.csv": by_question("match,home,draw,away", lambda i, q, p, w: f"{q},{cells(p)}"),
        "bob.csv": by_question("match,home,draw,away", lambda i, q, p, w: f"{q},{cells(p)}"),
        "res.csv": by_question("match,result", lambda i, q, p, w: f"{q},{'HDA'[w]}"),
    },
    "odds in another file": {
        "mine.csv": by_question("match,home,draw,away,result", lambda i, q, p, w: f"{q},{cells(p)},{SIDES[w]}"),
        "odds.csv": by_question("match,home,draw,away", lambda i, q, p, w: f"{q},{cells(p, odds)}"),
    },
    "a price history": {
        "mine.csv": by_option(
            "question,date,option,probability,outcome",
            lambda i, q, k, p, w: f"{q},2026-01-05,{TREES[k]},{p},{int(k == w)}",
        ),
        "kalshi.csv": by_option(
            "question,option,date,price", lambda i, q, k, p, w: f"{q},{TREES[k]},2026-01-02,{p * 1.05:.4f}"
        ),
    },
    "typed, and winners in a file": {
        "mine.txt": by_question("", lambda i, q, p, w: f"{q}: {typed(p)}"),
        "res.txt": by_question("question,winner", lambda i, q, p, w: f"{q},{TREES[w]}"),
    },
    "two forecasters, options and answers": {
        "ann.json": json.dumps([{"id": q, "prediction": p} for q, p, w in FOUR]),
        "bob.json": json.dumps([{"id": q, "prediction": p} for q, p, w in FOUR]),
        "q.json": json.dumps([{"id": q, "options": TREES} for q, p, w in FOUR]),
        "a.csv": by_question("id,answer", lambda i, q, p, w: f"{q},{TREES[w]}"),
    },
    "a submission and its solution": {
        "mine.csv": by_question("id,Elm,Oak,Ash", lambda i, q, p, w: f"{i + 7},{cells(p)}"),
        "solution.csv": by_question("id,target", lambda i, q, p, w: f"{i + 7},{TREES[w]}"),
    },
    "a solution in ones and zeros": {
        "mine.csv": by_question("id,Elm,Oak,Ash", lambda i, q, p, w: f"{i + 7},{cells(p)}"),
        "solution.csv": by_question(
            "id,Elm,Oak,Ash", lambda i, q, p, w: f"{i + 7},{cells([int(k == w) for k in range(3)])}"
        ),
    },
    "rows, a file for each forecaster": {
        "ann.csv": by_option("question,option,probability", lambda i, q, k, p, w: f"{q},{TREES[k]},{p}"),
        "bob.csv": by_option("question,option,probability", lambda i, q, k, p, w: f"{q},{TREES[k]},{p}"),
        "res.csv": by_question("question,winner", lambda i, q, p, w: f"{q},{TREES[w]}"),
    },
    "columns beside a price history": {
        "mine.csv": by_question(
            "match,date,home,draw,away,result", lambda i, q, p, w: f"{q},2026-01-05,{cells(p)},{SIDES[w]}"
        ),
        "kalshi.csv": by_option(
            "match,option,date,price", lambda i, q, k, p, w: f"{q},{SIDES[k]},2026-01-02,{p * 1.05:.4f}"
        ),
    },
}
