"""What the reader has opened and chosen in a result. Exports follow it, so that they agree with the screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from brierly.analysis import listings
from brierly.analysis.leaderboard import Entrant, Order
from brierly.analysis.report import Analysis
from brierly.analysis.results import Results
from brierly.base.phrases import folded, unaccented
from brierly.model.shapes import CalibrationGroup, ListedForecast

_FIRST_FORECASTERS, _FIRST_IN_A_RANGE = 12, 100
# A page grows slow past these. A file holds them all.
_MOST_FORECASTERS, _MOST_LISTED = 1000, 2000


@dataclass(frozen=True)
class View:
    """A saved report has no controls, and everything in it is open. A second kind of question has a prefix."""

    open: Collection[str] = ()
    calibration_group: str | None = None
    folded: bool = False
    order: Order | None = None
    find: str = ""
    versus: Sequence[str] = ()
    # The id of the question that was last edited in a PREDICTIONS.md file.
    edited: str = ""
    # The key of the column that the table by question is sorted by.
    sort: str = ""
    descending: bool = False
    all_by_question: bool = False
    all_forecasters: bool = False
    all_in_range: bool = False
    all_questions: bool = False
    all_rows: bool = False
    all_columns: bool = False
    # Of the user's own input: the file in sight, whether a change is for it alone, and the column or line pointed at.
    file: str = ""
    one_file: bool = False
    pointed: str = ""
    # The line that a link led to, in a file that has no text area.
    line: int = 0
    is_resolving: bool = False
    all_open: bool = False
    is_saved: bool = False

    @property
    def most_open(self) -> int:
        return _MOST_LISTED if self.all_open or self.is_saved else listings.MOST_OPEN

    def shows(self, section: str) -> bool:
        return self.is_saved or section in self.open

    def entrants(self, analysis: Analysis, first: int = _FIRST_FORECASTERS) -> list[Entrant]:
        """In a saved report, a search for a name hides nobody."""
        entrants, wanted = analysis.leaderboard.in_order(self.order), unaccented(folded(self.find))
        if wanted and not self.is_saved:
            entrants = [entrant for entrant in entrants if wanted in unaccented(folded(entrant.standing["name"]))]
            entrants.sort(key=lambda entrant: unaccented(folded(entrant.standing["name"])) != wanted)
        return entrants[: _MOST_FORECASTERS if self.all_forecasters or self.is_saved else first]

    def chosen_range(
        self, analysis: Analysis, prefix: str = "", whole: bool = False
    ) -> tuple[CalibrationGroup, list[ListedForecast]] | None:
        most = None if whole else _MOST_LISTED if self.all_in_range or self.is_saved else _FIRST_IN_A_RANGE
        found = analysis.scores.probabilities
        for index, group in enumerate(found.calibration if found else ()):
            if group["n"] and self.calibration_group == f"{prefix}{index}" and not (self.folded and analysis.folded):
                return group, analysis.in_calibration_group(index, most)
        return None


def prefix_of(analysis: Analysis, results: Results) -> str:
    """Return what keeps the hooks and the folds of a further kind of question apart from those of the first."""
    return "" if analysis is results.main else f"{analysis.kind.key}-"
