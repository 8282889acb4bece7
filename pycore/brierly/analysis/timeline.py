"""The timeline follows the scores in the order of time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.analysis.scores import Scores
from brierly.model.arrays import Bools, Floats, unknown
from brierly.model.record import Rows
from brierly.model.shapes import Comparison, Trend
from brierly.scoring import luck
from brierly.scoring.running import RunningLead, RunningMeans, latest_by, running_lead


@dataclass(frozen=True, eq=False)
class Running:
    """These are the scores up to each of a few moments. The market's is NaN until it has a price."""

    moments: Floats
    own: Floats
    baselines: dict[str, Floats]
    market: Floats | None


@dataclass(frozen=True, eq=False)
class Timeline:
    scored: Rows
    scores: Scores

    @cached_property
    def by_date(self) -> bool:
        """This is true if dates tell the forecasts apart. Otherwise file order stands in for time."""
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
        scores = self.scores.take(self._is_placed)
        sample, means = scores.sample, RunningMeans(scores.sample, self._times[self._is_placed])
        baselines = {key: means.of(sample.loss_of(one.forecast)) for key, one in scores.baseline_forecasts.items()}
        market = means.of(scores.market_losses(self.market["name"])) if self.market else None
        zone = self.scored.date.usual_zone if self.by_date and self.scored.date else 0
        return Running(means.moments + zone, means.of(sample.losses), baselines, market)

    @cached_property
    def trend(self) -> Trend | None:
        """The trend sets the later half of the questions against the earlier. Only dates can tell which is which."""
        if not self.by_date:
            return None
        sample, times = self.scores.sample.take(self._is_placed), self._times[self._is_placed]
        latest = times if sample.cluster is None else latest_by(sample.cluster, times)
        is_later = latest > np.partition(latest, (len(latest) - 1) // 2)[(len(latest) - 1) // 2]
        is_later = is_later if sample.cluster is None else is_later[sample.cluster]
        return luck.trend(sample, sample.kind.swing(sample), is_later) if is_later.any() else None

    def lead_over(self, comparison: Comparison) -> RunningLead:
        """Return the lead so far over the baseline or the market of one of the scores' comparisons."""
        scores, sample = self.scores, self.scores.sample
        if baseline := scores.baseline_behind(comparison):
            other, losses = baseline.forecast, sample.loss_of(baseline.forecast)
        else:
            other, losses = scores.prices[comparison["name"]], scores.market_losses(comparison["name"])
        rows, reach = ~unknown(losses), sample.kind.reach(sample, other)
        return running_lead(sample.take(rows), losses[rows], None if reach is None else reach[rows], self._times[rows])
