import json
from pathlib import Path

import pytest

import brierly
from brierly import BrierlyError, build_settings
from brierly.frontends.page import browser
from brierly.predictions.catalog import CATALOG, PRESETS
from brierly.predictions.settings import resolve_settings, settings_from_file
from predictions_samples import FILE, RESOLVED, check, codes

THREE = FILE + "- 2026-05-01 · a · 70%\n- 2026-05-01 · b · 75%\n"
# Bold has the better Brier score, and the worse log score.
RANKED = RESOLVED.replace("person · 60%", "steady · 20%") + "- 2026-05-01 · bold · 100%\n"
RANKED += RANKED[RANKED.index("\n# ") :].replace("id: bridge", "id: again").replace("100%", "0%")


def pooled(**settings):
    return check(THREE, **settings)["questions"][0]


def skill(**settings):
    return build_settings(settings=settings)["markdown"]


def workspace(**changes):
    request = {"action": "workspace", "settings": {"preset": "core", "changes": changes}, "today": "2026-05-02"}
    return json.loads(browser.handle(json.dumps(request | {"options": {}, "view": {}}), FILE.encode()))["questions"]


# For each setting: a value, something to observe, and what that is without the value and with it.
EFFECTS = {
    "min_probability": (
        2,
        lambda **s: codes(FILE.replace("60%", "98.5%") + "- 2026-05-01 · a · 98%", **s),
        [],
        ["near-certain"],
    ),
    "rounding_step": (5, lambda **s: codes(FILE + "- 2026-05-01 · a · 57%", **s), [], ["too-precise"]),
    "require_base_rate": (True, lambda **s: codes(FILE, **s), [], ["missing-base-rate"]),
    "require_reason": (True, lambda **s: codes(FILE + "- 2026-05-01 · a · 50%", **s), [], ["missing-reason"]),
    "max_horizon_days": (58, lambda **s: codes(FILE, **s), [], ["long-horizon"]),
    "overdue_grace_days": (3, lambda **s: codes(FILE, "2026-07-03", **s), ["overdue"], []),
    "stale_after_days": (7, lambda **s: codes(FILE, "2026-05-09", **s), [], ["stale-forecast"]),
    "pool_method": ("median", lambda **s: round(pooled(**s)["combined"], 3), 0.686, 0.7),
    "extremize": (3, lambda **s: round(pooled(**s)["combined"], 3), 0.686, 0.913),
    "disagreement_threshold": (14, lambda **s: pooled(**s)["disagreement"], False, True),
    "min_forecasters": (4, lambda **s: pooled(**s)["combined"] is None, False, True),
    "headline_score": ("log", lambda **s: check(RANKED, **s)["scores"]["forecasters"][0]["name"], "bold", "steady"),
    "repeats": (
        "first",
        lambda **s: round(check(RESOLVED + "- 2026-05-02 · person · 90%", **s)["scores"]["brier"], 3),
        0.01,
        0.16,
    ),
    "calibration_bins": (4, lambda **s: len(check(RESOLVED, **s)["scores"]["calibration"]), 10, 4),
    "min_resolved": (
        3,
        lambda **s: [one["rank"] for one in check(RANKED, **s)["scores"]["forecasters"]],
        [1, 2],
        [None, None],
    ),
    "who_resolves": ("person", lambda **s: "Never resolve" in skill(**s), False, True),
    "new_questions": ("ask", lambda **s: "Ask the person before" in skill(**s), False, True),
    "certainty_language": ("error", lambda **s: check(FILE.replace("deck", "guaranteed"), **s)["valid"], True, False),
    "display_format": (
        "odds",
        lambda **s: ("3:2" in workspace(**s), "· 3:2 ·" in skill(**s)),
        (False, False),
        (True, True),
    ),
}


@pytest.mark.parametrize("name", CATALOG)
def test_each_setting_has_its_effect_and_changes_the_skill(name):
    value, observe, without, with_it = EFFECTS[name]
    assert (observe(), observe(**{name: value})) == (without, with_it)
    instruction = CATALOG[name].instruction(value)
    assert (instruction in skill(), instruction in skill(**{name: value})) == (False, True)


def test_limits_are_not_crossed_on_the_day():
    assert codes(FILE, max_horizon_days=59) == codes(FILE, "2026-05-08", stale_after_days=7) == []
    assert codes(FILE.replace("deck", "guaranteed"), certainty_language="allow") == []


def test_a_change_overrides_its_preset_and_is_clamped():
    result = build_settings("team", {"extremize": 9, "min_resolved": "0"})
    assert (len(result["settings"]), len({setting.group for setting in CATALOG.values()})) == (19, 5)
    assert [result["settings"][name] for name in ("extremize", "min_resolved", "min_forecasters")] == [3, 1, 2]
    assert [notice["code"] for notice in result["notices"]] == ["clamped", "clamped"]
    assert (result["link"], build_settings("team")["link"]) == (None, "skills/team/SKILL.md")


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"colour": 1}, "display_format"),
        ({"pool_method": "mode"}, "median"),
        ({"require_reason": 2}, "true"),
        ({"extremize": "nan"}, "1 to 3"),
    ],
)
def test_an_unknown_name_or_choice_is_refused_with_the_valid_ones(changes, says):
    with pytest.raises(BrierlyError, match=says):
        build_settings(settings=changes)


@pytest.mark.parametrize("preset", PRESETS)
def test_settings_survive_their_file(preset):
    settings = resolve_settings(preset, {name: effect[0] for name, effect in EFFECTS.items()})
    assert settings_from_file(settings.as_file()) == settings


def test_files_stored_in_version_1_still_open_whole():
    """tests/stored holds files as releases wrote them. Add to it; never change what is there."""
    folder = Path(__file__).parents[2] / "stored" / "version-1"
    settings = settings_from_file((folder / "predictions.settings.json").read_bytes())
    assert (settings.preset, settings.changes) == ("recommended", {"extremize": 1.5, "repeats": "first"})
    result = check((folder / "PREDICTIONS.md").read_text(encoding="utf-8"))
    assert result["problems"] == []
    assert [(one["id"], one["status"], len(one["history"])) for one in result["questions"]] == [
        ("footbridge", "resolved", 3),
        ("will-the-ferry-run-in-may", "void", 0),
        ("snow", "open", 1),
    ]
    assert brierly.score_file(folder / "PREDICTIONS.md").brier == pytest.approx((0.16 + 0.25) / 2)
