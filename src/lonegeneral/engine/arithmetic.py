"""Arithmetic that gives the same last digit on every Python version."""

from collections.abc import Iterable
from functools import reduce
from operator import add


def add_up(values: Iterable[float]) -> float:
    """Use this for floats in rules and bots. `sum` rounds them differently from Python 3.12 on."""
    return reduce(add, values, 0.0)
