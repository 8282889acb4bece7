"""The verdict on a comparison is one short sentence that needs no statistics, and a line of numbers for below it."""

from collections.abc import Sequence
from dataclasses import dataclass

from brierly.analysis.scores import Scores
from brierly.analysis.sentences import baseline_name, person_in_words, questions_in_words
from brierly.base.numerals import fixed, score
from brierly.base.phrases import counted, listing
from brierly.model.shapes import Comparison
from brierly.scoring.luck import FEWEST_CLUSTERS

_ROUGH_COUNTS = {10: "dozens", 100: "hundreds", 1000: "thousands"}
MOST_NAMED = 3


@dataclass(frozen=True)
class Headline:
    """One that `rules_out_luck`, even in part, rests on assumptions, which a view then states beside it."""

    sentence: str
    detail: str = ""
    rules_out_luck: bool = False

    def __str__(self) -> str:
        return f"{self.sentence} {self.detail}".strip()


@dataclass(frozen=True)
class Subject:
    """A subject names who is spoken of: at the start of a sentence, within one, and as the owner of a score."""

    opening: str
    within: str
    owner: str

    @classmethod
    def named(cls, name: str) -> "Subject":
        opening = person_in_words(name, opens_a_sentence=True)
        return cls(f"{opening} is", f"{person_in_words(name)} is", f"{opening} scores")


READER = Subject("You are", "you are", "You score")
RECORD = Subject("The forecasts are", "the forecasts are", "Together they score")


def main_comparisons(scores: Scores) -> list[Comparison]:
    """Return the comparisons with the hardest rivals there are: the markets, else a fitted baseline, else a guess."""
    if scores.main_markets:
        return sorted(scores.main_markets, key=lambda one: (-one["questions"], one["name"]))
    hardest_first = sorted(scores.baselines, key=lambda key: not scores.baseline_forecasts[key].is_fitted)
    baselines = [scores.baselines[key] for key in hardest_first]
    return [next((one for one in baselines if one["skill"] is not None), baselines[-1])]


def of_scores(scores: Scores, who: Subject) -> Headline:
    main = main_comparisons(scores)
    headline = against(main, who, scores)
    few = [
        f"{baseline_name(one, 'The market')} has prices for only {counted(one['n'], 'forecast')}."
        for one in sorted(scores.markets, key=lambda one: one["name"])
        if one not in main and one["n"]
    ]
    baseline = scores.baseline_behind(main[0])
    at_last = _on_the_last_forecasts(scores, main, who)
    on_baseline = scores.kind.baseline_in_words(baseline) if baseline else ""
    said = [headline.detail, at_last.detail, on_baseline, *few[:MOST_NAMED]]
    sentence = f"{headline.sentence} {at_last.sentence}".strip()
    return Headline(sentence, " ".join(filter(None, said)), headline.rules_out_luck or at_last.rules_out_luck)


def _on_the_last_forecasts(scores: Scores, main: Sequence[Comparison], who: Subject) -> Headline:
    """Return what the last forecasts say of the markets against which they point the other way, or nothing."""
    if scores.last is scores or not scores.main_markets:
        return Headline("")
    at_last = {one["name"]: one for one in scores.last.markets}
    turned = [at_last[one["name"]] for one in main if _lead(one) * _lead(at_last[one["name"]]) < 0]
    if not turned:
        return Headline("")
    ways = {"ahead of": [one for one in turned if _lead(one) > 0], "behind": [one for one in turned if _lead(one) < 0]}
    clauses = [f"{way} {_named(alike, len(main))}" for way, alike in ways.items() if alike]
    caveat = ", which could be luck" if any(last["verdict"] == "unclear" for last in turned) else ""
    sentence = f"On the last forecasts alone, {who.within} {' and '.join(clauses)}{caveat}."
    if len(turned) == len(main) and len(clauses) == 1:
        overall, at_the_end = ("behind", "ahead") if ways["ahead of"] else ("ahead", "behind")
        sentence = f"{who.opening} {overall} overall, but {at_the_end} on the last forecasts alone{caveat}."
    detail = f"The last forecasts score {_side_by_side(turned, len(main) > 1, scores.last)}."
    return Headline(sentence, detail, rules_out_luck=not caveat)


def _lead(one: Comparison) -> float:
    return -(one["difference"] or 0.0)


def _side_by_side(rivals: Sequence[Comparison], are_named: bool, scores: Scores) -> str:
    """Return the own score against each rival's. An own score that is the same against all is given once."""
    each = []
    for one in rivals[:MOST_NAMED]:
        own, theirs = _told_apart(one)
        each.append((own, theirs + (f" for {_rival_name(one)}" if are_named else "") + _extent(one, scores)))
    if len({own for own, _ in each}) == 1:
        return f"{each[0][0]} against {listing([theirs for _, theirs in each])}"
    return listing([f"{own} against {theirs}" for own, theirs in each])


def _told_apart(one: Comparison) -> tuple[str, str]:
    """Return the two scores, with one place more if they differ and would look alike."""
    own, theirs = score(one["own_brier"]), score(one["brier"])
    if own != theirs or not one["difference"]:
        return own, theirs
    places = len(own.partition(".")[2]) + 1
    return fixed(one["own_brier"], places), fixed(one["brier"], places)


def against(rivals: Sequence[Comparison], who: Subject, scores: Scores) -> Headline:
    """Return a headline on each rival: too early to tell, probably better, or settled. Like ones share a clause.

    `scores` are those of the whole record. A comparison that covers less than that says how much.
    """
    if not rivals[0]["n"]:
        own = person_in_words(rivals[0]["own_name"] or "The forecasts", opens_a_sentence=True)
        return Headline(f"{own} and {_rival_name(rivals[0])} have no scored question in common.")
    clauses: list[str] = []
    for is_settled, verdict in [
        (True, "better"),
        (True, "worse"),
        (False, "better"),
        (False, "worse"),
        (False, "unclear"),
    ]:
        alike = [one for one in rivals if (one["settled"] != "unclear", one["verdict"]) == (is_settled, verdict)]
        if alike:
            clauses.append(_clause(_named(alike, len(rivals)), is_settled, verdict, who, not clauses))
    outlook = _outlook(rivals[0]) if len(rivals) == 1 else ""
    detail = f"{who.owner} {_side_by_side(rivals, len(rivals) > 1, scores)} (lower is better). {outlook}".strip()
    return Headline("; ".join(clauses) + ".", detail, any(one["verdict"] != "unclear" for one in rivals))


def _extent(one: Comparison, scores: Scores) -> str:
    return "" if one["questions"] == scores.sample.clusters else f" on {questions_in_words(one['questions'], scores)}"


def _rival_name(one: Comparison) -> str:
    return person_in_words(baseline_name(one))


def _named(alike: Sequence[Comparison], among: int) -> str:
    if len(alike) > MOST_NAMED:
        return f"all {among} markets" if len(alike) == among else f"{len(alike)} of the markets"
    return listing(sorted(map(_rival_name, alike)))


def _clause(others: str, is_settled: bool, verdict: str, who: Subject, is_first: bool) -> str:
    start = f"{who.opening} " if is_first else ""
    if verdict == "unclear":
        return (
            f"Too early to tell whether {who.within} better than {others}"
            if is_first
            else f"too early to tell against {others}"
        )
    return (
        f"{start}{verdict} than {others}, and that is settled"
        if is_settled
        else f"{start}probably {verdict} than {others}"
    )


def _outlook(one: Comparison) -> str:
    """Return what it would take to be sure. A gap that takes more than thousands of questions is hardly one."""
    if one["questions"] < FEWEST_CLUSTERS:
        return "So few questions cannot tell skill from luck."
    if one["settled"] != "unclear":
        return "Luck is very unlikely to explain that."
    if one["anytime_interval"] is None:
        return ""
    if count := _ROUGH_COUNTS.get(one["settles_in"] or 0):
        return f"Finding out could take {count} of questions."
    return "The two are about level." if one["verdict"] == "unclear" else "The gap is small."
