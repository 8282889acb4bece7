"""These diagnostics say why a Brier score is what it is: calibration, decompositions and the forecaster's habits."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from brierly.base.numerals import percent, points, score
from brierly.kinds.kind import Diagnostics, ForecastSample, OwnFigure
from brierly.kinds.probability.brier import BrierKind
from brierly.kinds.probability.calibration import calibration_error, calibration_table
from brierly.kinds.probability.levels import Levels, base_rate_of
from brierly.kinds.probability.reliability import consistency_band, reliability_curve
from brierly.model.arrays import Floats, total
from brierly.model.shapes import CalibrationGroup, Decomposition, FoldedLevel, Murphy, Reliability, Tendencies
from brierly.scoring import luck
from brierly.scoring.isotonic import isotonic_fit
from brierly.scoring.sample import ratio


class ProbabilityDiagnostics(Diagnostics, ABC):
    """Each figure is worked out when it is first asked for. `bins` is the number of rows in the calibration table."""

    # These complete sentences on the log score and the calibration table.
    log_scale: ClassVar[str]
    on_calibration: ClassVar[str] = ""

    def __init__(self, kind: BrierKind, sample: ForecastSample, bins: int) -> None:
        self.kind, self.sample, self.bins = kind, sample, bins

    @property
    @abstractmethod
    def events(self) -> ForecastSample:
        """Calibration takes every probability that was stated as a forecast of yes or no."""

    @property
    @abstractmethod
    def certain_misses(self) -> int:
        """This many forecasts gave 0% to what happened."""

    @property
    @abstractmethod
    def log_score(self) -> float | None:
        """The log score is the mean of ln q (Good 1952). A certain miss makes it minus infinity, given as None."""

    @property
    @abstractmethod
    def hit_rate(self) -> float:
        """The favoured side happened this often, sides that tie sharing the hit."""

    @property
    @abstractmethod
    def base_rate_in_words(self) -> str:
        """This phrase opens a sentence on the forecast whose score is the uncertainty."""

    @abstractmethod
    def favoured(self) -> Floats:
        """Return the direction of the side that each forecast favours, in the shape of the forecasts."""

    @abstractmethod
    def gaps(self, direction: Floats) -> Floats:
        """Return direction · (p − y) for each row (N,)."""

    def lean(self) -> tuple[float, int]:
        """Return how far the forecasts lean to yes, as `signed_gap` does. Only some kinds have a yes."""
        return 0.0, 0

    @property
    def rps(self) -> float | None:
        """Only ordered options have a ranked probability score."""
        return None

    @property
    def folded(self) -> list[FoldedLevel] | None:
        """Only a question with two sides has a calibration table by confidence."""
        return None

    @cached_property
    def levels(self) -> Levels:
        return Levels.of(self.events)

    @cached_property
    def base_rate(self) -> float:
        return base_rate_of(self.events)

    @cached_property
    def fitted(self) -> Floats:
        """The isotonic fit gives a frequency for each level."""
        return isotonic_fit(self.levels.hits, self.levels.weight)

    @cached_property
    def calibration(self) -> list[CalibrationGroup]:
        return calibration_table(self.events, self.levels, self.fitted, self.bins)

    @property
    def calibration_error(self) -> float:
        return calibration_error(self.events, self.levels, self.bins)

    @cached_property
    def reliability(self) -> Reliability:
        band = consistency_band(self.levels, self.events.effective_questions)
        return {"curve": reliability_curve(self.levels, self.fitted), "band": band}

    @property
    def curve_at_the_band(self) -> list[float]:
        """The reliability curve has these heights at the points of its band."""
        places = [point["forecast"] for point in self.reliability["band"]]
        return list(np.interp(places, self.levels.p, self.fitted).tolist())

    @cached_property
    def decomposition(self) -> Decomposition:
        """Brier = miscalibration − discrimination + uncertainty (CORP: Dimitriadis, Gneiting and Jordan 2021)."""
        miscalibration, discrimination, uncertainty = self._decomposed(self.fitted)
        return {"miscalibration": miscalibration, "discrimination": discrimination, "uncertainty": uncertainty}

    @cached_property
    def murphy(self) -> Murphy:
        """Brier = reliability − resolution + uncertainty (Murphy 1973), with a group for each distinct forecast."""
        reliability, resolution, uncertainty = self._decomposed(ratio(self.levels.hits, self.levels.weight))
        return {"reliability": reliability, "resolution": resolution, "uncertainty": uncertainty}

    @cached_property
    def tendencies(self) -> Tendencies:
        """Overconfidence is the mean of p − y on the favoured side; leaning to yes is the mean of p − y."""
        confidence_gap, confidence_sign = self.signed_gap(self.favoured())
        lean_gap, lean_sign = self.lean()
        found: Tendencies = {"confidence": None, "confidence_gap": confidence_gap, "lean": None, "lean_gap": lean_gap}
        if confidence_sign:
            found["confidence"] = "overconfident" if confidence_sign > 0 else "underconfident"
        if lean_sign:
            found["lean"] = "yes" if lean_sign > 0 else "no"
        return found

    def signed_gap(self, direction: Floats) -> tuple[float, int]:
        """Return the mean gap between forecast and outcome in a direction, and its sign, or 0 if it could be chance."""
        sample, gaps = self.sample, self.gaps(direction)
        gap = sample.mean(gaps)
        if sample.independent_clusters < luck.FEWEST_CLUSTERS:
            return gap, 0
        by_chance = luck.chance_variance(sample, self.kind.variances_of_stakes(sample, direction, sample.p))
        margin = luck.margin_of(sample, max(luck.observed_variance(sample, gaps, gap), by_chance))
        if abs(gap) <= margin + luck.ROUNDING:
            return gap, 0
        return gap, 1 if gap > 0 else -1

    def mean_forecast(self, outcome: bool | None = None) -> float | None:
        """Return the mean probability of all events, or of those with this outcome; None if there are none."""
        levels = self.levels
        weight = levels.weight if outcome is None else levels.hits if outcome else levels.misses
        return total(weight * levels.p) / whole if (whole := total(weight)) else None

    @property
    def shown_log_score(self) -> str:
        return "−∞" if self.log_score is None else score(self.log_score)

    def own_figures(self) -> list[OwnFigure]:
        on_log_score = "It punishes confident misses harder than the Brier score does. Nearer to 0 is better."
        on_hit_rate = "How often the favourite came true. A tie for favourite, as at 50%, counts in part."
        on_error = "The average gap between expected and actual in the calibration table."
        on_rps = "Like the Brier score, but from 0 to 1, and a near miss costs less than a far one."
        return [
            OwnFigure("Ranked probability score", score(self.rps), on_rps),
            OwnFigure("Log score", self.shown_log_score, on_log_score),
            OwnFigure("Hit rate", percent(self.hit_rate), on_hit_rate),
            OwnFigure("Calibration error", points(100 * self.calibration_error), on_error),
        ]

    def slice_figures(self) -> dict[str, float]:
        return {
            "mean_forecast": self.mean_forecast() or 0.0,
            "observed": self.base_rate,
            "miscalibration": self.decomposition["miscalibration"],
        }

    def _decomposed(self, recalibrated: Floats) -> tuple[float, float, float]:
        """Return what recalibrating each level would gain, what that gains on the base rate, and the base rate's score.

        Several options are taken as that many events, and their parts are summed as their losses are.
        """
        levels, weight = self.levels, self.sample.total_weight
        best = total(levels.hits * (recalibrated - 1) ** 2 + levels.misses * recalibrated**2) / weight
        uncertainty = self.base_rate * (1 - self.base_rate) * (self.events.total_weight / weight)
        return max(0.0, self.sample.mean_loss - best), max(0.0, uncertainty - best), uncertainty
