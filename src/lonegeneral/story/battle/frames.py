"""How every soldier looked at each moment of a battle, for the screens to draw."""

from dataclasses import dataclass

from lonegeneral.rules.battle.events import Fired
from lonegeneral.rules.battle.forces import Soldier
from lonegeneral.rules.battle.state import Exchange
from lonegeneral.story.battle import lines
from lonegeneral.story.battle.account import EXCHANGE_NAMES, Account


@dataclass(frozen=True)
class Frame:
    """One moment. The first is the muster; after a fight, the last shows the fates."""

    title: str
    sentences: list[str]
    standing: tuple[float, float]
    exchange: Exchange | None = None


def frames(account: Account) -> list[Frame]:
    told = [Frame("Muster", [], (1, 1))]
    for event in lines.contested(account):
        moments = lines.exchange_moments(account, event.exchange)
        told.append(Frame(EXCHANGE_NAMES[event.exchange], moments, event.standing, event.exchange))
    if account.fight:
        told.append(Frame("Fates", [lines.dead_line(account) or "Nobody fell."], told[-1].standing))
    return told


def conditions(account: Account, side: int, moments: list[Frame]) -> dict[int, list[str]]:
    """For each soldier, how it is drawn in each frame."""
    at = {frame.exchange: n for n, frame in enumerate(moments)}
    first_wound: dict[int, int] = {}
    fell = {
        hurt.soldier: at[hurt.exchange] for hurt in account.casualties[side].values() if hurt.down
    }
    for fired in (fired for fired in account.of(Fired) if fired.side != side):
        for soldier in fired.wounded:
            first_wound.setdefault(soldier, at[fired.exchange])
        fell.update((fall.soldier, at[fired.exchange]) for fall in fired.falls)
    for hurt in account.casualties[side].values():
        first_wound.setdefault(hurt.soldier, at[hurt.exchange])

    def story(soldier: Soldier) -> list[str]:
        looks = ["injured" if soldier.injured else "unhurt"] * len(moments)
        for look, since in (("wounded", first_wound), ("down", fell)):
            for n in range(since.get(soldier.id, len(moments)), len(moments)):
                looks[n] = look
        return [*looks[:-1], account.condition(side, soldier)]

    return {soldier.id: story(soldier) for soldier in account.setup.forces[side].soldiers}
