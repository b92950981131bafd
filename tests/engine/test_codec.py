from dataclasses import dataclass
from enum import StrEnum

import pytest

from lonegeneral.content.files import read_toml
from lonegeneral.engine.errors import InputError


class Gear(StrEnum):
    BASIC = "basic"


@dataclass(frozen=True)
class Squad:
    size: int
    models: tuple[str, ...] = ()
    gear: Gear = Gear.BASIC
    brave: bool = False


@dataclass(frozen=True)
class File:
    squad: tuple[Squad, ...]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("size = 1\nmodles = []", 'at squad 2: there is no key "modles". Did you mean "models"'),
        ("", 'at squad 2: the key "size" is missing'),
        ('size = "3"', "at squad 2 > size: expected a whole number"),
        ("size = true", "expected a whole number"),
        ('size = 1\nbrave = "no"', "expected true or false"),
        ('size = 1\nmodels = "Anvil"', "at squad 2 > models: expected a list"),
        ('size = 1\ngear = "basik"', 'Did you mean "basic"'),
        ("size = ", "not valid TOML.*line 4"),
    ],
)
def test_an_error_names_the_file_and_the_key(keys, message):
    with pytest.raises(InputError, match=f"^f.toml.*{message}"):
        read_toml(f"[[squad]]\nsize = 1\n[[squad]]\n{keys}\n".encode(), File, "f.toml")
