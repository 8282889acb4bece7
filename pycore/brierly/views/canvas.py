"""A chart as a list of SVG marks on two linear axes. Colour comes from class names."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

WIDTH = 440
_LETTER = 6.6
Point = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    tag: str
    attributes: dict[str, str]
    text: str = ""
    tooltip: str = ""


@dataclass
class Canvas:
    """`x` and `y` are the ranges of the data; `left` and `bottom` leave room for labels."""

    name: str
    description: str
    x: Point
    y: Point
    height: int = 300
    left: int = 52
    right: int = 18
    top: int = 34
    bottom: int = 46
    marks: list[Mark] = field(default_factory=list)
    width = WIDTH

    def across(self, value: float) -> float:
        return self.left + (value - self.x[0]) / (self.x[1] - self.x[0]) * (WIDTH - self.left - self.right)

    def down(self, value: float) -> float:
        return self.top + (self.y[1] - value) / (self.y[1] - self.y[0]) * (self.height - self.top - self.bottom)

    def add(self, tag: str, style: str, text: str = "", tooltip: str = "", **attributes: float | str) -> None:
        written = {name.replace("_", "-"): v if isinstance(v, str) else f"{v:.1f}" for name, v in attributes.items()}
        self.marks.append(Mark(tag, {"class": style} | written, text, tooltip))

    def line(self, style: str, points: Iterable[Point], closed: bool = False) -> None:
        places = (f"{self.across(x):.1f},{self.down(y):.1f}" for x, y in points if not math.isnan(y))
        self.add("polygon" if closed else "polyline", style, points=" ".join(places))

    def dot(self, style: str, x: float, y: float, radius: float = 4, tooltip: str = "") -> None:
        self.add("circle", style, tooltip=tooltip, cx=self.across(x), cy=self.down(y), r=radius)

    def cross(self, across: float, down: float) -> None:
        self.add("path", "miss", d=f"M{across - 4:.1f} {down - 4:.1f}l8 8m0 -8l-8 8")

    def label(self, text: str, across: float, down: float, anchor: str = "middle", style: str = "label") -> None:
        self.add("text", style, text, x=across, y=down, text_anchor=anchor)

    def x_axis(self, title: str, ticks: Sequence[float], show: Callable[[float], str], grid: bool = True) -> None:
        for tick in ticks:
            if grid:
                self.line("grid", [(tick, self.y[0]), (tick, self.y[1])])
            text = show(tick)
            self.label(text, min(self.across(tick), WIDTH - 2 - len(text) * _LETTER / 2), self.height - 28)
        self.label(title, (self.left + WIDTH - self.right) / 2, self.height - 6, style="axis-title")

    def y_axis(self, title: str, ticks: Sequence[float], show: Callable[[float], str]) -> None:
        for tick in ticks:
            self.line("grid", [(self.x[0], tick), (self.x[1], tick)])
            self.label(show(tick), self.left - 6, self.down(tick) + 4, "end")
        middle = (self.top + self.height - self.bottom) / 2
        self.add("text", "axis-title", title, transform=f"translate(11 {middle:.0f}) rotate(-90)", text_anchor="middle")

    @property
    def longest_row_label(self) -> int:
        return int((self.left - 10) / _LETTER) - 2  # Capitals and the dots are wider than most letters.

    def row_label(self, text: str, y: float) -> None:
        self.label(shortened(text, self.longest_row_label), self.left - 8, self.down(y) + 4, "end", "row-label")

    def legend(self, *items: tuple[str, str], down: int = 0) -> None:
        at = float(min(self.left, 52))
        for style, text in items:
            if style == "dot":
                self.add("circle", style, cx=at + 10, cy=12 + down, r=4)
            elif style == "miss":
                self.cross(at + 10, 12 + down)
            elif style in ("band", "spread"):
                self.add("rect", style, x=at, y=7 + down, width=16, height=10)
            else:
                self.add("polyline", style, points=f"{at:.1f},{12 + down} {at + 16:.1f},{12 + down}")
            self.label(text, at + 21, 16 + down, "start")
            at += 33 + len(text) * _LETTER


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def told_apart(labels: Sequence[str], longest: int, others: Sequence[str] = ()) -> list[str]:
    """Shortened. Names that would be cut alike keep the part in which they differ. Each starts with its place."""
    names = [label.partition(" ")[2] for label in labels]
    short = []
    for label, name in zip(labels, names, strict=True):
        rivals = [*names, *others] if len(label) > longest else []
        shared = max((_shared_start(name, other) for other in rivals if other != name), default=0)
        start, room = len(label) - len(name), longest - (len(label) - len(name))
        if len(label) > longest and shared >= room - 1:
            label = f"{label[: start + 4]}…{name[min(shared, len(name) - room + 5) :]}"
        short.append(shortened(label, longest))
    return short


def _shared_start(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def round_ticks(low: float, high: float) -> list[float]:
    """About five round values that take in both ends."""
    rough = max(high - low, 1e-6) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step + 1e-9)
    return [round(index * step, 10) for index in range(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)]
