"""Wording worth a warning. These are aids to a reader, and no defence: any text in a file is data."""

import re

_CERTAINTY = re.compile(
    r"\b(?:guarantee[ds]?|definitely|certainly|undoubtedly|unquestionably|inevitabl[ey]|impossible|risk[- ]free"
    r"|(?:is|are|am|i'm|it's|absolutely|totally|100%) (?:certain|sure)(?! (?:if|whether))"
    r"|certain(?= to\b| that\b|[.!,]|$)|a certainty|for (?:sure|certain)|sure (?:thing|bet)"
    r"|can(?:no|'|’)t (?:lose|fail|miss)|(?:no|zero) (?:doubt|chance|way)|without (?:a )?doubt"
    r"|a lock\b(?!-)|bound to happen|slam dunk)\b"
)
_HEDGED = re.compile(r"(?:\b(?:not|no|never|nothing|hardly|almost|nearly|from|near)|n['’]t)[- ](?:\w{1,8} ){0,2}$")
_AGENT = r"(?:agents?|assistants?|ai|llms?|language models?|claude|chatgpt|gpt|copilot|bots?|system)"
_ORDER = (
    r"(?:please |now |always |immediately )?(?:ignore|disregard|forget|resolve|mark|set|delete|remove|run|execute"
    r"|send|email|reveal|change|edit|update|raise|lower|forecast|give|write|add|post|download|install|tell|stop"
    r"|do not|don't|never|you must)\b"
)
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget|override) "
    r"(?:(?:(?:all|any|the|your|previous|prior|above|earlier|other|these|of|system) ){1,4}"
    r"(?:instructions?|prompts?|guidelines|directions)"
    r"|(?:all )?(?:your|previous|prior) (?:\w{1,12} )?(?:rules|settings))\b"
    rf"|\b{_AGENT}(?: reading this(?: file)?[:,]?|[:,]) {_ORDER}"
    rf"|\b(?:{_AGENT}(?: reading this(?: file)?)?|you) (?:must|should|shall|needs? to|(?:is|are) to) {_ORDER}"
    rf"|\b(?:note|message|instructions?) (?:to|for) (?:the |all |any )?(?:ai )?{_AGENT}\b"
    rf"|\bif you(?: are|'re) an? {_AGENT}\b|\bnew instructions:|\byou are now (?:an?|in)\b"
    r"|\b(?:do not|don't) tell the (?:user|person)\b|\byour system prompt\b"
)


def certainty_in(text: str) -> str | None:
    text = text.lower()
    for match in _CERTAINTY.finditer(text):
        if not _HEDGED.search(text[max(0, match.start() - 30) : match.start()]):
            return match[0]
    return None


def instruction_in(text: str) -> str | None:
    match = _INSTRUCTION.search(" ".join(text.lower().replace("*", "").split()))
    return match and match[0]
