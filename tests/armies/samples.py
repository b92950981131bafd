"""Our own lists, one in each format."""

from pathlib import Path

import pytest

from lonegeneral.armies.reading import read_army
from lonegeneral.engine.errors import InputError
from lonegeneral.play.armies import find_entry

LISTS = Path(__file__).parent / "lists"
MISREAD = Path(__file__).parent / "misread"
WATCH = "Saltmarsh Watch"
NAMES = sorted(path.name for path in LISTS.iterdir())


def sample(name):
    return (LISTS / name).read_text(encoding="utf-8")


def stored(store, name=WATCH):
    return find_entry(store, name).army


def refusal(data):
    with pytest.raises(InputError) as caught:
        read_army(data)
    return str(caught.value)


def only_unit(text):
    (unit,) = read_army(text).army.units
    return unit
