"""The forecasts in the order of time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.model.arrays import Bools, Floats, unknown
from brierly.model.record import Rows
from brierly.model.shapes import Comparison, Trend
from brierly.scoring import luck
from brierly.scoring.running import Running, RunningLead, latest_by, running_lead, running_scores
from brierly.scoring.scores import Scores


@dataclass(frozen=True, eq=False)
class Timeline:
    scored: Rows
    scores: Scores

    @cached_property
    def by_date(self) -> bool:
        """Otherwise file order stands in for time."""
        dates = self.scored.date
        return dates is not None and bool(np.fmax.reduce(dates.seconds) > np.fmin.reduce(dates.seconds))

    @cached_property
    def _times(self) -> Floats:
        """Undated forecasts come last, so that they move no dated one."""
        if self.by_date and self.scored.date:
            return np.nan_to_num(self.scored.date.seconds, nan=np.inf)
        files = self.scored.file
        return self.scored.line + (0.0 if files is None else files.codes * float(self.scored.line.max()))

    @property
    def _is_placed(self) -> Bools:
        return np.isfinite(self._times)

    @property
    def undated(self) -> int:
        return int((~self._is_placed).sum())

    @cached_property
    def market(self) -> Comparison | None:
        return next(iter(self.scores.main_markets), None)

    @cached_property
    def running(self) -> Running:
        rows = self._is_placed
        return running_scores(self.scores.take(rows), self._times[rows], self.market["name"] if self.market else None)

    @cached_property
    def trend(self) -> Trend | None:
        """The later half of the questions against the earlier. Only dates can tell which is which."""
        if not self.by_date:
            return None
        sample, times = self.scores.sample.take(self._is_placed), self._times[self._is_placed]
        latest = times if sample.cluster is None else latest_by(sample.cluster, times)
        is_later = latest > np.partition(latest, (len(latest) - 1) // 2)[(len(latest) - 1) // 2]
        is_later = is_later if sample.cluster is None else is_later[sample.cluster]
        return luck.trend(sample.take(~is_later), sample.take(is_later)) if is_later.any() else None

    def lead_over(self, comparison: Comparison) -> RunningLead:
        scores, name = self.scores, comparison["name"]
        baseline = next((key for key, one in scores.baselines.items() if one is comparison), None)
        other = scores.prices[name] if baseline is None else scores.sample.baselines()[baseline]
        leads = (scores.market_losses(name) if baseline is None else scores.sample.loss(other)) - scores.sample.errors
        rows = ~unknown(leads)
        other = other[rows] if isinstance(other, np.ndarray) else other
        return running_lead(scores.sample.take(rows), leads[rows], other, self._times[rows])
