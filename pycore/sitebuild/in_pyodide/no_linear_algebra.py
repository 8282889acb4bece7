"""Ships in place of NumPy's compiled linear algebra, which would add a third of a megabyte to the first download."""

from typing import NoReturn

# numpy.testing reads this.
_ilp64 = False


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"The shipped runtime has no linear algebra, and so no {name}.")
