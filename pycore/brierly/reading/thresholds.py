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
# So many columns are tried as the last of a set, or as the options or the questions.
FEW_OPTIONS = 6
# Up to this many bytes, one loosely typed line makes a list of a table of labels, probabilities and outcomes.
LONGEST_MIXED_LIST = 300_000
# Nobody writes an outcome in this many words.
SENTENCE_WORDS = 3
# A list has a usual way of writing once this many lines share it.
FEW_LINES = 3
# Fewer picks than this may simply all be wrong.
PICKS_THAT_ALL_MISS = 3
# Bare numbers look like decimal odds when this share of them is under this value.
SMALL_ODDS, SHARE_OF_SMALL_ODDS = 10, 0.7


# Text shorter than this, where a probability should stand, is a slip and no footnote.
SHORTEST_FOOTNOTE = 13
# A signed number this far below zero, among plain probabilities, is a code such as −999.
LOWEST_ODDS_AMONG_PROBABILITIES = -750

# How columns go together is judged only from this many rows on.
ENOUGH_ROWS = 6
# With more columns of probabilities than this, a table is plainly one of forecasters.
FEW_COLUMNS = 4
# A coincidence that is rarer than this is none.
TOO_RARE = 0.02
# Forecasters of the same questions agree at least this well, as a correlation.
AGREEMENT = 0.3
# Forecasts run backwards when their correlation with the outcomes is below this, by this many standard errors.
BACKWARDS, BACKWARDS_ERRORS = -0.2, 2.5
# The share of draws over which they may have been meant as a no.
MANY_DRAWS = 0.05
# The factor between the mean forecast and the frequency at which the scale is in doubt.
OFF_SCALE = 5

# Past this many places, the empty cells of a sheet with a column for each forecaster are counted and not kept.
MOST_DENSE_PLACES = 200_000
# A name is offered as another's partner from this likeness on, as difflib measures it.
NEAR_NAME = 0.6
