"""The command's output. A reader who leaves early, as `head` does, changes no exit status."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import TextIO

_QUIET_SECONDS = 2


class Unwritable(Exception):
    """Not a BrierlyError, which might be written to the same stream."""


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def keep_line_ends() -> None:
    """For CSV, which has its own. Windows would double them."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")


def say(text: str) -> None:
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise Unwritable(error.strerror) from None


def warn(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, text)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        if text:
            raise OSError(9, "It is closed")
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python flushes again at exit, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, a line that counts the seconds of a long run and is wiped at its end."""
    done = threading.Event()

    def tick() -> None:
        line = ""
        for seconds in count(1):
            if done.wait(1):
                break
            if seconds >= _QUIET_SECONDS:
                warn(line := f"\r{doing}… {seconds} s")
        warn(line and f"\r{' ' * len(line)}\r")

    ticker = threading.Thread(target=tick, daemon=True)
    if sys.stderr and sys.stderr.isatty():
        ticker.start()
    try:
        yield
    finally:
        done.set()
        if ticker.is_alive():
            ticker.join()
