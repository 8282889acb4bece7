"""The SKILL.md that teaches an agent to keep the file, with the settings written in."""

from typing import Annotated, TypedDict
from urllib.parse import urlencode

from brierly.base.arguments import checked
from brierly.base.remarks import Notices
from brierly.predictions.catalog import CATALOG, PRESETS, Preset
from brierly.predictions.settings import (
    PresetArgument,
    Settings,
    SettingsArgument,
    SettingValues,
    resolve_settings,
    spelled,
)

INSTALL_PATH = "~/.claude/skills/predictions/SKILL.md"


class BuiltSettings(TypedDict):
    preset: Preset
    settings: Annotated[SettingValues, "All 19."]
    markdown: Annotated[str, "The skill, a SKILL.md with these settings in it."]
    link: Annotated[str | None, "The skill's address. With no server: a preset's file on the site, or null."]
    install: Annotated[str, "One shell line that installs the skill."]
    notices: Notices


@checked
def build_settings(preset: PresetArgument = "core", settings: SettingsArgument = None) -> BuiltSettings:
    """Work out all the PREDICTIONS.md settings from a preset and changes to it, and write the agent skill for them.

    >>> build_settings("team")["settings"]["min_forecasters"]
    2
    """
    return built(resolve_settings(preset, settings))


def built(settings: Settings) -> BuiltSettings:
    same = [preset for preset in PRESETS if resolve_settings(preset).values == settings.values]
    changes = "".join(f" --set {name}={spelled(value)}" for name, value in settings.changes.items())
    return {
        "preset": settings.preset,
        "settings": settings.values,
        "markdown": skill_text(settings),
        "link": static_path(same[0]) if same else None,
        "install": f"brierly skill --preset {settings.preset}{changes} --output {INSTALL_PATH}",
        "notices": settings.notices,
    }


def skill_text(settings: Settings) -> str:
    from brierly.views.documents import render_document  # Jinja is slow to import, and few commands need it.

    return render_document("skill.md", settings=settings, catalog=CATALOG, spelled=spelled)


def static_path(preset: Preset) -> str:
    return f"skills/{preset}/SKILL.md"


def served_path(settings: Settings) -> str:
    changes = {name: spelled(value) for name, value in settings.changes.items()}
    return "predictions.md?" + urlencode({"preset": settings.preset} | changes)
