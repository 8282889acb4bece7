"""Logging that cannot hold what a user sent."""

import logging
import traceback

from brierly.base.errors import BrierlyError

LOG = logging.getLogger("brierly")


class _OwnWordsOnly(logging.Formatter):
    """Libraries quote requests in their messages, so only where theirs came from is kept."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name == LOG.name:
            return record.getMessage()
        return f"{record.levelname.lower()} in {record.name}, line {record.lineno} (text withheld)"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OwnWordsOnly())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    LOG.setLevel(logging.INFO)


def log_fault(error: Exception) -> BrierlyError:
    """Log a bug by its kind and place, without its message, and give the error to answer with."""
    LOG.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return BrierlyError("internal-error", "Brierly failed on this input, which is its fault and not yours.")
