"""Telling figures of one name apart.

Manual: pool.md, "Figures".
"""

from dataclasses import replace

from lonegeneral.engine.text import fold, shortened
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.setting import Profile


def join(figures: tuple[Profile, ...]) -> tuple[Profile, ...]:
    """The figures, with a number after any name that has already been used."""
    taken = {fold(figure.name) for figure in figures}
    named: dict[str, Profile] = {}
    for figure in figures:
        name, number = figure.name, 1
        while fold(name) in named or (number > 1 and fold(name) in taken):
            number += 1
            name = f"{shortened(figure.name, LONGEST_NAME - 3)} {number}"
        named[fold(name)] = replace(figure, name=name)
    return tuple(named.values())
