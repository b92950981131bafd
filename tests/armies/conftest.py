import pytest

from lonegeneral.armies.reading import read_army
from lonegeneral.play.armies import add_army
from tests.armies.samples import sample


@pytest.fixture
def watch(store):
    return add_army(store, read_army(sample("current.txt"))).army
