"""These sentences say who leads, whether that is more than luck, and where one forecaster stands."""

from brierly.analysis.leaderboard import Leaderboard
from brierly.analysis.sentences import person_in_words
from brierly.analysis.verdicts import MOST_NAMED, Headline
from brierly.base.phrases import counted, listing
from brierly.model.shapes import Leader


def of_leaderboard(board: Leaderboard) -> Headline:
    leader, count = board.leader, counted(len(board.names), "forecaster")
    if leader is None:
        needed = f"That takes {board.ranking.fewest_questions} questions, which none of the {count} has."
        return Headline("Nobody is ranked yet.", needed)
    if board.entries and board.entries.are_all_apart:
        return Headline("Nobody can be called the leader.", f"No two of the {count} answered the same question.")
    first, rules_out_luck = _in_first_place(board), leader["verdict"] == "better"
    if board.ranking.by == "log":
        by_brier = f"By the {board.words.score}, {person_in_words(leader['name'])} {_how_they_lead(board, leader)}."
        return Headline(_who_is_first(board), by_brier, rules_out_luck)
    if len(first) > 1:
        return Headline(_who_is_first(board), f"There are {count}.")
    name = person_in_words(leader["name"], opens_a_sentence=True)
    if board.entries is None:
        detail = f"There are {count}, who may not have answered the same questions."
        return Headline(f"{name} has the best score, but it could be luck.", detail)
    return Headline(f"{name} {_how_they_lead(board, leader)}.", _on_the_others(board, leader), rules_out_luck)


def _in_first_place(board: Leaderboard) -> list[str]:
    return [one.standing["name"] for one in board.in_order() if one.standing[board.usual_order] == 1]


def _who_is_first(board: Leaderboard) -> str:
    first = _in_first_place(board)
    spoken = [person_in_words(name, opens_a_sentence=not at) for at, name in enumerate(first)]
    if board.ranking.by == "log":
        verb = "has the best log score" if len(first) == 1 else "share the best log score"
    else:
        verb = "leads" if len(first) == 1 else "share the lead"
    return f"{listing(spoken, most=MOST_NAMED)} {verb}."


def _how_they_lead(board: Leaderboard, leader: Leader) -> str:
    if victors := leader["beaten_by"]:
        answered = board.questions_answered(leader["name"])
        has_answered_more = all(board.questions_answered(one) < answered for one in victors)
        who = listing(list(map(person_in_words, victors)), most=MOST_NAMED)
        how = "leads by answering more:" if has_answered_more else "leads overall, but"
        return f"{how} {who} did better on the questions that they shared"
    if leader["settled"] == "better":
        return "leads, and that is settled"
    return "leads, and probably not by luck" if leader["verdict"] == "better" else "leads, but it could be luck"


def _on_the_others(board: Leaderboard, leader: Leader) -> str:
    if leader["runner_up"] is None:
        return f"Nobody else of the {counted(len(board.names), 'forecaster')} is ranked yet."
    second = f"{person_in_words(leader['runner_up'], opens_a_sentence=True)} is second of {len(board.names):,}."
    if leader["beaten_by"] or len(board.names) == 2:
        return second
    if leader["verdict"] == "better":
        beaten = "everyone with enough shared questions to compare" if board.questions_differ else "each of the others"
        return f"{second} The leader beat {beaten}."
    unbeaten = "any" if leader["contenders"] == len(board.names) - 1 else f"{leader['contenders']:,}"
    return f"{second} The leader has not clearly beaten {unbeaten} of the others."


def place_of(name: str, board: Leaderboard) -> str:
    """Return sentences on one forecaster's standing among all. They hold no comparison between two others."""
    spoken, leader = person_in_words(name, opens_a_sentence=True), board.leader
    if (place := board.standing_of(name)[board.usual_order]) is None or leader is None:
        return f"{spoken} is not ranked yet: that takes {board.ranking.fewest_questions} questions."
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    is_concerned = name in (leader["name"], *leader["beaten_by"]) or (board.entries and board.entries.are_all_apart)
    on_the_lead = of_leaderboard(board).sentence if is_concerned else _who_is_first(board)
    return f"{spoken} stands {place:,}{suffix} of {counted(len(board.names), 'forecaster')}. {on_the_lead}"
