"""A progress bar that appears after a second and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount of work done, out of `total`."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    draw = _notebook_line() if hasattr(shell, "kernel") else _terminal_line
    done, next_draw = 0, time.monotonic() + 1

    def advance(amount: int) -> None:
        nonlocal done, next_draw
        done += amount
        if time.monotonic() > next_draw:
            draw(f"{title} [{'#' * (30 * done // total):-<30}] {done / total:.0%}")
            next_draw = time.monotonic() + 0.2

    try:
        yield advance
    finally:
        draw("")


def _notebook_line() -> Callable[[str], None]:
    from IPython.display import DisplayHandle

    # The output starts empty and ends empty, so what is stored does not depend on the clock.
    line = DisplayHandle()
    line.display({}, raw=True)
    return lambda text: line.update({"text/plain": text} if text else {}, raw=True)


def _terminal_line(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:70}\r", end="", file=sys.stderr, flush=True)
