"""A quick look for signs of ranges, so that other input loads nothing that reads them."""

import re
from collections.abc import Sequence

from brierly.reading.vocabulary.header_words import name_parts, word_set

LOW = word_set("low lower lo lwr min minimum lb lcl lowest floor pessimistic untere bas inferior")
HIGH = word_set("high higher upper hi upr max maximum ub ucl highest ceiling optimistic obere haut superior")
QUANTILE = word_set("quantile quantiles percentile percentiles pctl pctile tau")
RANGE = word_set("range ranges interval intervals ci pi bounds")
_NUMBERED = r"(?i)(?<![a-z])(?:[qp]|pct|perc)[-_ =(]?\.?\d|\d ?(?:%|th\b)|(?<![\d.])0?\.\d"
_TWO_ENDS = (
    r"(?i)between \S*\d.{0,25} and \S*\d|\d[^\d,;]{0,12} to \S{0,3}\d|[\[(]-?\$?[\d.]+\w*[,;] ?-?\$?[\d.]+\w*[\])]"
    r"|\b(?:low|min).{1,20}\b(?:high|upper|max)\W+\d"
    r"|(?<![\d/-])\d[\d.,]*[a-z%]{0,2} ?(?:[-–—…]|\.\.) ?[-−$€£]{0,2}\d(?!\d*[-/]\d)"
)
_ENDS_IN_YES_OR_NO = r"(?i)(?:\b(?:yes|no|true|false)|[-%,;\t ] ?[01])\W*$"


def may_head_ranges(names: Sequence[str]) -> bool:
    """Return whether a header has words for the ends of a range, for a range in one cell, or for quantiles."""
    words = {word for name in names for word in name_parts(name)}
    if (words & LOW and words & HIGH) or words & (QUANTILE | RANGE) or {"output", "type"} <= words:
        return True
    numbered = [name for name in names if any(map(str.isdigit, name))]
    return len(numbered) > 1 and sum(bool(re.search(_NUMBERED, name)) for name in numbered) > 1


def may_list_ranges(lines: Sequence[str]) -> bool:
    """Return whether a good share of the lines that hold a number have two that could be the ends of a range."""
    numbered = [line for line in lines if any(map(str.isdigit, line))]
    joined = [
        line
        for line in numbered
        if any(sign in line for sign in (" to ", " and ", "high", "upper", "max", "..", *"-–—…[("))
    ]
    if 3 * len(joined) <= len(numbered):
        return False
    ranges = [line for line in joined if re.search(_TWO_ENDS, line[:400])]
    return 3 * len(ranges) > len(numbered) and not all(re.search(_ENDS_IN_YES_OR_NO, line) for line in ranges)
