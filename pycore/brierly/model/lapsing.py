"""Which options lapse when the user changes another in the page, since they spoke of what is no longer there."""

from brierly.model.options import SCORE_OPTIONS

# After one of these the columns are others, so only the options that name no column and no line still hold.
_GIVE_NEW_COLUMNS = ("sheet", "separator", "header_row", "kind")
_NAME_NO_COLUMN = ("scale", "market_scale", "date_order", "right_means", "emphasis", "bins", "match", "row_order")

# When a role is given to another column, what was said of the old column lapses.
LAPSE_WITH_A_ROLE = {
    "probability": ["flip", "only", "own_outcome"],
    "outcome": ["yes", "others_no", "means", "own_outcome"],
    "forecaster": ["only"],
    "group": ["tag"],
    "date": ["since", "as_of"],
}


def _lapsing_after(changed: str) -> list[str]:
    kept = {*_GIVE_NEW_COLUMNS, *_NAME_NO_COLUMN}
    if changed == "sheet":
        kept.remove("header_row")
    if changed == "kind":
        kept.add("in_file")  # The other files keep their columns.
    return [option.name for option in SCORE_OPTIONS if option.name not in kept]


LAPSE_WITH_AN_OPTION = {changed: _lapsing_after(changed) for changed in _GIVE_NEW_COLUMNS}
