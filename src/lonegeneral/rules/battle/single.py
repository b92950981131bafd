"""Combat as the original has it: two dice for every soldier, all at once.

Manual: battle.md, "The original fight".
"""

from collections.abc import Sequence

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.events import Clashed, Exchanged
from lonegeneral.rules.battle.fighting_army import FightingArmy

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def fight_single(
    compiled: CompiledBattle, armies: tuple[FightingArmy, FightingArmy], stream: Stream
) -> list[Event]:
    events: list[Event] = []
    hitters, exposed = [], []
    for side, army in enumerate(armies):
        models = army.side.models
        attacks, defenses = stream.dice(len(models)), stream.dice(len(models))
        to_hit = [compiled.need(model.attack_on - army.attack) for model in models]
        to_save = [compiled.need(model.defense_on - army.defense) for model in models]
        hitters.append([m.id for n, m in enumerate(models) if attacks[n] >= to_hit[n]])
        exposed.append([n for n in army.everyone if defenses[n] < to_save[n]])
        events.append(Clashed(side, *map(digits, (attacks, to_hit, defenses, to_save))))
    for side, army in enumerate(armies):
        deal_hits(stream.shuffled(hitters[1 - side]), stream.shuffled(exposed[side]), army)
    return [*events, Exchanged("combat", (armies[0].share, armies[1].share))]


def deal_hits(hitters: list[int], exposed: list[int], army: FightingArmy) -> None:
    """Nobody takes a second hit until all who failed their defence have one."""
    for n, hitter in enumerate(hitters if exposed else ()):
        victim = exposed[n % len(exposed)]
        army.wounds[victim] += 1
        if army.wounds[victim] <= army.side.models[victim].tough:
            army.last_wounds[victim] = (hitter, "", "combat")


def digits(faces: Sequence[int]) -> str:
    return bytes(faces).translate(_DIGITS).decode()
