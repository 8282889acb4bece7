"""Brierly tells you how good your yes/no probability forecasts are.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from brierly.calculator import Report, score, score_file
from brierly.errors import BrierlyError
from brierly.version import __version__

__all__ = ["BrierlyError", "Report", "__version__", "score", "score_file"]
