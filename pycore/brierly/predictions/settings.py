"""A preset with the user's changes, and the predictions.settings.json file that holds them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from brierly.base import jsontext
from brierly.base.arguments import Properties
from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.base.remarks import NoticeJson
from brierly.model.options import Ranking
from brierly.predictions.catalog import CATALOG, PRESETS, Preset, Range, Setting, Value

FILE_NAME = "predictions.settings.json"
FILE_VERSION = 1
SettingValues = Annotated[Mapping[str, Any], Properties({name: setting.schema() for name, setting in CATALOG.items()})]
PresetArgument = Annotated[Preset, "The settings to start from."]
SettingsArgument = Annotated[
    SettingValues | None, "Settings that override the preset. Numbers out of range are clamped."
]


@dataclass(frozen=True)
class Settings:
    preset: Preset
    values: dict[str, Any]
    notices: list[NoticeJson]

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def changes(self) -> dict[str, Value]:
        return {name: value for name, value in self.values.items() if value != CATALOG[name].in_preset(self.preset)}

    @property
    def ranking(self) -> Ranking:
        return Ranking(
            self["headline_score"],
            self["min_resolved"],
            self["pool_method"],
            self["extremize"],
            self["min_forecasters"],
        )

    def as_file(self) -> str:
        return jsontext.dumps({"version": FILE_VERSION, "preset": self.preset, "settings": self.changes})


def resolve_settings(preset: object = "core", changes: Mapping[str, Any] | None = None) -> Settings:
    """Values may be text, as they are in a form, a flag or an address."""
    known = next((name for name in PRESETS if name == preset), None)
    if known is None:
        raise BrierlyError(
            "unknown-preset", f"There is no preset {quoted(preset)}.", f"Use {listing(list(PRESETS), 'or')}."
        )
    values = {name: setting.in_preset(known) for name, setting in CATALOG.items()}
    notices: list[NoticeJson] = []
    for name, value in (changes or {}).items():
        if name not in CATALOG:
            remedy = f"Use {listing(list(CATALOG), 'or', most=len(CATALOG))}."
            raise BrierlyError("unknown-setting", f"There is no setting {quoted(name)}.", remedy)
        values[name] = _read_value(CATALOG[name], value, notices)
    return Settings(known, values, notices)


def settings_from_file(content: bytes | str, name: str = FILE_NAME) -> Settings:
    stored = jsontext.loads_object(content, name)
    if stored.get("version") != FILE_VERSION or stored["version"] is True:
        cause = f"{name} has version {quoted(stored.get('version', 'none'))}; Brierly reads version {FILE_VERSION}."
        raise BrierlyError("unsupported-version", cause, 'Update Brierly, or write "version": 1.')
    if stored.keys() - {"version", "preset", "settings"} or not isinstance(stored.get("settings", {}), dict):
        remedy = 'Write it like {"version": 1, "preset": "team", "settings": {"extremize": 1.5}}.'
        raise BrierlyError("bad-settings", f"{name} holds something other than a preset and its settings.", remedy)
    try:
        return resolve_settings(stored.get("preset", "core"), stored.get("settings"))
    except BrierlyError as error:
        raise BrierlyError(error.code, f"In {name}: {error.cause}", error.remedy) from None


def spelled(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _read_value(setting: Setting, value: Any, notices: list[NoticeJson]) -> Value:
    allowed = setting.allowed
    if isinstance(allowed, Range):
        if (number := _number(value)) is not None:
            kept = min(max(round(number) if allowed.whole else number, allowed.low), allowed.high)
            if kept != number:
                rule = f"{'a whole number ' if allowed.whole else ''}from {allowed.low} to {allowed.high}"
                notices.append(
                    {"code": "clamped", "message": f"{setting.name} is {rule}, so {number:g} became {kept:g}."}
                )
            return int(kept) if kept % 1 == 0 else kept
        expected = f"a number from {allowed.low} to {allowed.high}"
    else:
        choices: tuple[Value, ...] = allowed if isinstance(allowed, tuple) else (True, False)
        for choice in choices:
            if isinstance(value, bool | str) and spelled(value) == spelled(choice):
                return choice
        expected = listing([spelled(choice) for choice in choices], "or")
    raise BrierlyError("bad-setting", f"{setting.name} is {quoted(value)}.", f"It must be {expected}.")


def _number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        number = float(max(-1e300, min(value, 1e300)) if isinstance(value, int) else value)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
