"""What the recipe says about forecasts over several options."""

from collections.abc import Sequence
from dataclasses import dataclass

from brierly.model.options import MarginMethod


@dataclass(frozen=True)
class OptionRules:
    """`market_forecasters` names the forecasters that are markets, whose sets of prices may have a margin."""

    ordered: bool = False
    margin: MarginMethod = "proportional"
    market_forecasters: Sequence[str] = ()
