"""The `brierly` command. Exit status: 0 fine, 1 a result with invalid input, 2 no result."""

import os
import signal
import sys

_INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # An interrupt inside an import can come out as any error, and there is nothing to tidy up yet.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Starting more takes longer than all that they would do.
    from brierly.frontends.cli.running import parser_for, run

    words = list(sys.argv[1:] if argv is None else argv)
    parser = parser_for(words)
    try:
        signal.signal(signal.SIGINT, usual)
        return run(parser, words)
    except KeyboardInterrupt:
        return _INTERRUPTED
