"""Platoons that are ready to fight, all of about one price.

Manual: tanks.md, "Tanks".
"""

from lonegeneral.rules.tanks.platoons import Member, Platoon


def _tanks(quality: int = 4, **designs: str) -> tuple[Member, ...]:
    return tuple(Member(name, design, quality) for name, design in designs.items())


BUILT_IN_PLATOONS = (
    Platoon("Ironsides", _tanks(Bulwark="Heavy", Cutlass="Medium", Dirk="Medium", Epee="Light")),
    Platoon(
        "Outriders",
        _tanks(Gale="Medium", Haze="Light", Mistral="Light", Squall="Light", Zephyr="Light"),
        gear="revolutionary",
        leader="gifted",
        aggressiveness=8,
    ),
    Platoon(
        "Greybeards",
        _tanks(3, Oak="Medium", Rowan="Medium", Yew="Destroyer"),
        leader="gifted",
        aggressiveness=4,
    ),
)
