"""Every number on which a guess of the reader turns."""

# How many rows are looked at.
HEADER_ROWS = 60  # from the top, for the header
SUMMARY_ROWS = 8  # between a summary and the header under it
FOOT_ROWS = 8  # from the foot, for totals
LAYOUT_ROWS = 60  # for the separator, and the shape of the lines
WIDTH_ROWS = 200  # for the usual width, and for labels that recur
PROFILE_ROWS = 300  # for what a column holds

# Shares of a column's filled cells, or of the lines.
A_FEW = 0.2
A_THIRD = 1 / 3
HALF = 0.5
MOST = 0.6
CLEARLY_MOST = 0.75
NEARLY_ALL = 0.9

# A column of outcomes or picks has no more distinct values than this.
FEW_VALUES = 20
# Fewer picks than this may simply all be wrong.
PICKS_THAT_ALL_MISS = 3
# Bare numbers look like decimal odds when this share of them is under this value.
SMALL_ODDS, SHARE_OF_SMALL_ODDS = 10, 0.7
