"""The 19 settings: what each may be, what each preset makes it, and what it tells an agent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from brierly.model.options import Repeats

Preset = Literal["core", "recommended", "team", "strict"]
Value = bool | float | str
PRESETS: dict[Preset, str] = {
    "core": "The default. It has only the rules of the file format.",
    "recommended": "For one person and their agents. Each forecast needs a reason, and is due again monthly.",
    "team": "For several forecasters. It pools and ranks them, and a forecast counts for as long as it stood.",
    "strict": "For a contest. It has the tightest rules, and its ranking is hardest on confident misses.",
}


@dataclass(frozen=True)
class Range:
    low: int
    high: int
    unit: str = ""
    whole: bool = True


@dataclass(frozen=True)
class Setting:
    """`allowed` is a range, some choices, or `bool`. `presets` holds its value in each preset, in their order."""

    group: str
    name: str
    allowed: Range | tuple[str, ...] | type[bool]
    presets: tuple[Value, Value, Value, Value]
    meaning: str
    instruction: Callable[[Any], str]

    def in_preset(self, preset: Preset) -> Value:
        return self.presets[list(PRESETS).index(preset)]

    def schema(self) -> dict[str, Any]:
        """With no minimum or maximum, since a number out of range is clamped and not refused."""
        if isinstance(self.allowed, Range):
            limits = f"{self.allowed.low} to {self.allowed.high} {self.allowed.unit}".strip()
            return {
                "type": "integer" if self.allowed.whole else "number",
                "description": f"{self.meaning} From {limits}.",
            }
        kind = (
            {"type": "string", "enum": list(self.allowed)} if isinstance(self.allowed, tuple) else {"type": "boolean"}
        )
        return {**kind, "description": self.meaning}


def _either(when_set: str, when_off: str) -> Callable[[Any], str]:
    return lambda value: when_set.format(value) if value else when_off


def _choice(group: str, name: str, presets: tuple[str, str, str, str], meaning: str, says: dict[str, str]) -> Setting:
    return Setting(group, name, tuple(says), presets, meaning, says.__getitem__)


_REPEATS = (
    "Every forecast is scored, updates included.",
    "Only each forecaster's first forecast on a question is scored.",
    "Only each forecaster's last forecast on a question is scored.",
    "Each forecast is scored for the share of time it stood, so update early.",
)
_SETTINGS = (
    Setting(
        "forecasting",
        "min_probability",
        Range(0, 10, "points", whole=False),
        (0, 1, 1, 2),
        "Warn on forecasts nearer than this to 0% or 100%.",
        _either("Stay at least {:g} points away from 0% and 100%.", "Any probability short of 0% and 100% will do."),
    ),
    Setting(
        "forecasting",
        "rounding_step",
        Range(0, 10, "points", whole=False),
        (0, 0, 1, 1),
        "Warn on forecasts finer than this; 0 is off.",
        _either("Round forecasts to a multiple of {:g} points.", "Use whatever precision you can defend."),
    ),
    Setting(
        "forecasting",
        "require_base_rate",
        bool,
        (False, False, True, True),
        "Warn on a question without a base rate.",
        _either("Give every question a base rate.", "A base rate is optional."),
    ),
    Setting(
        "forecasting",
        "require_reason",
        bool,
        (False, True, True, True),
        "Warn on a forecast without a reason.",
        _either("Give every forecast a short reason.", "A reason is optional."),
    ),
    Setting(
        "questions",
        "max_horizon_days",
        Range(0, 3650, "days"),
        (0, 0, 730, 365),
        "Warn when an open question resolves further off than this; 0 is off.",
        _either("Ask only questions that resolve within {} days.", "A question may resolve at any date."),
    ),
    Setting(
        "questions",
        "overdue_grace_days",
        Range(0, 90, "days"),
        (0, 3, 3, 0),
        "How long after its date an open question becomes overdue.",
        _either("A question is overdue {} days past its date.", "A question is overdue once its date has passed."),
    ),
    Setting(
        "questions",
        "stale_after_days",
        Range(0, 365, "days"),
        (0, 30, 14, 7),
        "Warn when an open question’s last forecast is older; 0 is off.",
        _either("Revisit an open question at least every {} days.", "Revisit a question when there is news."),
    ),
    _choice(
        "combining",
        "pool_method",
        ("log_odds",) * 4,
        "How the latest forecasts are pooled.",
        {"log_odds": "Pool in log-odds.", "mean": "Pool by the plain mean.", "median": "Pool by the median."},
    ),
    Setting(
        "combining",
        "extremize",
        Range(1, 3, whole=False),
        (1, 1, 1, 1),
        "Multiplies the pool’s log-odds; 1 leaves it as it is.",
        lambda factor: "Do not extremize the pool." if factor == 1 else f"Multiply the pool's log-odds by {factor:g}.",
    ),
    Setting(
        "combining",
        "disagreement_threshold",
        Range(1, 100, "points", whole=False),
        (20, 20, 15, 10),
        "Flag a question whose latest forecasts are further apart than this.",
        "Tell the person when forecasts are more than {:g} points apart.".format,
    ),
    Setting(
        "combining",
        "min_forecasters",
        Range(1, 20, "forecasters"),
        (1, 1, 2, 3),
        "With fewer forecasters, a question has no pooled forecast.",
        "Report a pooled forecast only when {} or more have forecast.".format,
    ),
    _choice(
        "scoring",
        "headline_score",
        ("brier", "brier", "brier", "log"),
        "What forecasters are ranked by.",
        {"brier": "Rank forecasters by Brier score.", "log": "Rank forecasters by log score."},
    ),
    _choice(
        "scoring",
        "repeats",
        ("last", "last", "time-weighted", "time-weighted"),
        "Which of one forecaster’s forecasts on a question count.",
        dict(zip(get_args(Repeats), _REPEATS, strict=True)),
    ),
    Setting(
        "scoring",
        "calibration_bins",
        Range(2, 20, "groups"),
        (10, 10, 10, 10),
        "Groups in the calibration table.",
        "Show calibration in {} groups.".format,
    ),
    Setting(
        "scoring",
        "min_resolved",
        Range(1, 500, "questions"),
        (1, 10, 20, 30),
        "With fewer resolved questions, a forecaster is scored but not ranked.",
        "Rank a forecaster only when {} or more of their questions have resolved.".format,
    ),
    _choice(
        "conduct",
        "who_resolves",
        ("anyone", "person", "person", "person"),
        "Who may resolve a question (skill only).",
        {
            "anyone": "You may resolve a question when its rule is clearly met.",
            "person": "Never resolve or void a question yourself: show the evidence and let the person decide.",
        },
    ),
    _choice(
        "conduct",
        "new_questions",
        ("allowed", "allowed", "allowed", "ask"),
        "Whether an agent may add questions (skill only).",
        {"allowed": "You may add questions.", "ask": "Ask the person before you add a question."},
    ),
    _choice(
        "conduct",
        "certainty_language",
        ("warn", "warn", "warn", "error"),
        "How words like “guaranteed” are treated.",
        {
            "allow": "Words of certainty are not checked.",
            "warn": 'Avoid words of certainty such as "guaranteed"; they get a warning.',
            "error": 'Never use words of certainty such as "guaranteed"; they make the file invalid.',
        },
    ),
    _choice(
        "conduct",
        "display_format",
        ("percent",) * 4,
        "How views and the skill show a probability.",
        {
            "percent": "Show probabilities as percents, such as 60%.",
            "probability": "Show probabilities from 0 to 1, such as 0.6.",
            "odds": "Show probabilities as odds for, such as 3:2.",
        },
    ),
)
# What the page calls each setting, and the choices whose own names are not plain.
TITLES = {
    "min_probability": "Keep away from 0% and 100%",
    "rounding_step": "Round forecasts",
    "require_base_rate": "Ask how often such things happen",
    "require_reason": "Ask for a reason",
    "max_horizon_days": "Days that a question may look ahead",
    "overdue_grace_days": "Days of grace",
    "stale_after_days": "Days until a forecast is stale",
    "pool_method": "How to combine forecasts",
    "extremize": "Make the combined forecast bolder",
    "disagreement_threshold": "Points apart that count as disagreeing",
    "min_forecasters": "Forecasters needed to combine",
    "headline_score": "Rank by",
    "repeats": "Updated forecasts",
    "calibration_bins": "Ranges in the calibration table",
    "min_resolved": "Questions needed to be ranked",
    "who_resolves": "Who says what happened",
    "new_questions": "May an agent add questions?",
    "certainty_language": "Words of certainty",
    "display_format": "Show probabilities as",
}
CHOICES_IN_WORDS = {
    "log_odds": "Average the odds",
    "mean": "Plain average",
    "median": "Middle forecast",
    "brier": "Brier score",
    "log": "Log score",
    "all": "Count all",
    "first": "First only",
    "last": "Last only",
    "time-weighted": "By how long each stood",
    "person": "Only a person",
    "allowed": "Yes",
    "ask": "Ask first",
}
CATALOG = {setting.name: setting for setting in _SETTINGS}


def catalog_json() -> dict[str, Any]:
    return {
        "version": 1,
        "presets": [{"name": name, "description": description} for name, description in PRESETS.items()],
        "settings": [
            {
                "name": setting.name,
                "group": setting.group,
                **setting.schema(),
                **(
                    {"minimum": allowed.low, "maximum": allowed.high}
                    if isinstance(allowed := setting.allowed, Range)
                    else {}
                ),
                "presets": dict(zip(PRESETS, setting.presets, strict=True)),
            }
            for setting in _SETTINGS
        ],
    }
