"""Orders in words: what is intended, what was ordered, what came of it, and which swung it."""

from lonegeneral.engine.text import counted, listing, percent
from lonegeneral.rules.battle.events import Aimed, Fired, Ordered
from lonegeneral.rules.battle.ground import Objective
from lonegeneral.rules.battle.orders import HOLD, SEIZED
from lonegeneral.rules.battle.questions import chance_text, order_label
from lonegeneral.rules.battle.state import Bonus, Exchange
from lonegeneral.story.battle.account import EXCHANGE_NAMES, Account
from lonegeneral.story.battle.mattered import changed
from lonegeneral.story.blocks import Block, Heading, Paragraph, Table

SWING = 0.03
"""The least change in the chance of winning that is worth a mention."""
FOILED = {
    "pin": "{enemy} came on headlong, and was stopped short",
    "all-out": "{enemy} made for cover, and was given no time to reach it",
    "ground": "{enemy} laid down a pinning fire, and it went overhead",
    "mark": "{enemy} went for the ground, and was caught in the open",
    "seize": "{enemy} put out a decoy, and nobody took the bait",
    "draw": "{enemy} had picked its target, and was given another",
}
"""By the order that foils."""
_NO_SWING = "No order moved the odds by much."
_FIGURES = (
    "Each figure is the chance of winning as it was reckoned then. "
    "With no order, the hand would have been kept for later."
)


def ground_lines(account: Account) -> list[str]:
    """Where the battle is fought and what for, if either is out of the ordinary."""
    setup, aim, told = account.setup, account.setup.objective, []
    fought = [f"the {EXCHANGE_NAMES[exchange]}" for exchange in setup.ground.exchanges]
    if len(fought) < 3 and setup.options.combat == "exchanges":
        verb = "is" if len(fought) == 1 else "are"
        told.append(f"Only {listing(fought)} {verb} fought.")
    if aim:
        prize = "That decides the battle" if aim.outright else f"It is worth {aim.worth} either way"
        told.append(f"{aim.name}: {account.within[0]} must {_task(account, aim)}. {prize}.")
    return told


def _task(account: Account, aim: Objective) -> str:
    """The objective is named for the player, so the task is put as theirs, whoever has it."""
    if aim.kind == "strike":
        squad = account.the(1 - aim.side, aim.squad)
        return f"keep {squad} standing" if aim.side else f"bring down {squad}"
    share = percent(aim.share)
    enemy = account.within[1]
    return f"cut {enemy} below {share}" if aim.side else f"end with {share} standing"


def ordered_line(account: Account, ordered: Ordered) -> str:
    """An order as it is given, before its exchange."""
    name, exchange = account.within[ordered.side], EXCHANGE_NAMES[ordered.exchange]
    gave = "gave no order" if ordered.order == HOLD else f"ordered “{_label(account, ordered)}”"
    why = f"with the battle as good as {_result(ordered)}, " if ordered.unasked else ""
    return f"{exchange}: {why}{name} {gave}."


def _result(ordered: Ordered) -> str:
    return "won" if ordered.chance > 1 / 2 else "lost"


def order_lines(account: Account, exchange: Exchange) -> list[str]:
    """What came of each army's order in this exchange, one that was foiled first."""
    given = (o for o in account.of(Ordered) if o.exchange == exchange and o.order != HOLD)
    told = sorted(given, key=lambda o: (not _foil(account, o), o.side))
    return [_sentence(came_of(account, ordered)) for ordered in told]


def _foil(account: Account, ordered: Ordered) -> Ordered | None:
    """The player's order that foiled this one of the enemy's."""
    later = (o for o in account.of(Ordered) if o.exchange == ordered.exchange and o.side == 0)
    return next((o for o in later if o.order.foils(ordered.order)), None)


def _unasked_line(account: Account) -> str:
    """Why the battle went on without the player."""
    first = next((ordered for ordered in account.of(Ordered) if ordered.unasked), None)
    if first is None or account.fight is None:
        return ""
    exchange = EXCHANGE_NAMES[first.exchange]
    return f"By the {exchange} it looked as good as {_result(first)}, so your officers saw to it."


def objective_line(account: Account) -> str:
    """What came of an objective that adds to a total, and whether the battle turned on it."""
    aim, fight = account.setup.objective, account.fight
    if aim is None or aim.outright or fight is None or fight.reason == "withdrew":
        return ""
    ours, won, end = Bonus(aim.name, aim.worth) in fight.sides[0].bonuses, fight.winner == 0, ""
    if turned_on_objective(account):
        end = f", and that {'won' if won else 'lost'} the battle"
    elif ours != won:
        end = ", but it was not enough" if ours else ", but won without it"
    did = "managed" if ours else "failed"
    return _sentence(f"{account.names[0]} {did} to {_task(account, aim)}{end}")


def turned_on_objective(account: Account) -> bool:
    """Whether the loser would have had the higher total, had the objective been theirs."""
    aim, fight = account.setup.objective, account.fight
    if aim is None or fight is None or fight.winner is None or fight.reason == "destroyed":
        return False
    won, lost = fight.sides[fight.winner], fight.sides[1 - fight.winner]
    return Bonus(aim.name, aim.worth) in won.bonuses and won.score - lost.score < 2 * aim.worth


def afterthoughts(account: Account) -> list[str]:
    """What goes with the verdict: an objective that is not in it, and what the orders did."""
    objective = "" if turned_on_objective(account) else objective_line(account)
    unasked, swing = _unasked_line(account), swing_line(account)
    return [*filter(None, [objective, "" if unasked and swing == _NO_SWING else swing, unasked])]


def came_of(account: Account, ordered: Ordered) -> str:
    side, order, army = ordered.side, ordered.order, account.names[ordered.side]
    if foil := _foil(account, ordered):
        return FOILED[foil.order.name].format(enemy=army)
    made, taken = (account.volleys[ordered.exchange, n] for n in (side, 1 - side))
    if order.group is None:
        if order.name == "withdraw":
            return f"{army} withdrew"
        felled, fell = (_falls(volleys) or "none" for volleys in (made, taken))
        return f"{army} went all out, and brought down {felled} for the loss of {fell}"
    on = order.side(side)
    squads = account.compiled.sides[on].groups[order.group].squads
    squad = account.the(on, squads[0])
    struck = [fired for fired in (taken if on == side else made) if fired.target in squads]
    lone = sum(len(account.setup.forces[on].squads[n].soldiers) for n in squads) == 1
    match order.name:
        case "mark" if lone and _falls(struck):
            return f"{army} marked {squad}, who went down"
        case "draw" if lone and _falls(struck):
            return f"{squad} drew the enemy’s fire, and went down"
        case "pin":
            return f"{army} pinned {squad}{_spared(account, ordered)}"
        case "mark" if not struck:
            return f"{army} marked {squad}, but got no blow in there"
        case "mark":
            return f"{army} marked {squad}, and {_harm(account, on, struck)}"
        case "draw":
            return f"{squad} drew the enemy’s fire, and {_harm(account, on, struck)}"
        case "ground":
            mods = ((f, m) for f in struck for m in f.modifiers if m.name == order.kind.label)
            turned = sum(changed(account, fired, modifier)[1] for fired, modifier in mods)
            good = f"which turned aside {counted(turned, 'blow')}" if turned else "to no purpose"
            return f"{squad} went to ground, {good}"
        case "seize":
            return f"{squad} went forward to seize the ground{_held(account, side)}"
    return f"{squad} went back for {_brought(account, ordered)}"


def swing_line(account: Account) -> str:
    """Which of the player's choices mattered most, for better or for worse."""
    given = [o for o in account.of(Ordered) if o.side == 0 and o.order.name != "withdraw"]
    if not given or account.fight is None:
        return ""
    best = max(given, key=lambda o: o.chance - o.unordered)
    worst = max(given, key=lambda o: o.surest_chance - o.chance)
    gained, missed = best.chance - best.unordered, worst.surest_chance - worst.chance
    won = account.fight.winner == 0
    if missed >= SWING and (not won or gained < SWING):
        other = order_label(account.setup.forces, 0, worst.surest)
        return (
            f"The chance missed: “{other}” in the {EXCHANGE_NAMES[worst.exchange]} "
            f"offered {chance_text(worst.surest_chance)}, against {chance_text(worst.chance)}."
        )
    if gained < SWING:
        return _NO_SWING
    title = "The order that swung it" if won else "The best order"
    return (
        f"{title}: “{_label(account, best)}” in the "
        f"{EXCHANGE_NAMES[best.exchange]}, from {chance_text(best.unordered)} "
        f"to {chance_text(best.chance)}."
    )


def remembered(account: Account) -> list[str]:
    """For a chronicle: the player's most telling order, any rescue, and the objective."""
    given = [o for o in account.of(Ordered) if o.side == 0 and o.order != HOLD]
    best = max(given, key=lambda o: o.chance - o.unordered, default=None)
    kept = (
        o
        for o in given
        if o.order.name == "bring" or (o is best and o.chance - o.unordered >= SWING)
    )
    told = [_sentence(came_of(account, ordered)) for ordered in kept]
    return [*told, *filter(None, [objective_line(account)])]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def swing_blocks(account: Account, level: int) -> list[Block]:
    """Each of the player's orders against the other choices, and what the dice then did."""
    given = [ordered for ordered in account.of(Ordered) if ordered.side == 0]
    if not given or account.fight is None:
        return []
    ends = [*(chance_text(o.surest_chance) for o in given[1:])]
    ends.append("won" if account.fight.winner == 0 else "lost")
    rows = [
        (
            f"{EXCHANGE_NAMES[o.exchange]}. {_label(account, o)}",
            chance_text(o.unordered),
            "–" if o.order.name == "withdraw" else chance_text(o.chance),
            chance_text(o.surest_chance),
            end,
        )
        for o, end in zip(given, ends, strict=True)
    ]
    table = Table(("Order", "With none", "With it", "At best", "After the dice"), rows)
    told = filter(None, [swing_line(account)])
    return [Heading("Orders", level), *map(Paragraph, told), table, Paragraph(_FIGURES)]


def _label(account: Account, ordered: Ordered) -> str:
    return order_label(account.setup.forces, ordered.side, ordered.order)


def _falls(volleys: list[Fired]) -> int:
    return sum(len(fired.falls) for fired in volleys)


def _harm(account: Account, side: int, struck: list[Fired]) -> str:
    if falls := _falls(struck):
        return f"{falls} went down there"
    if wounded := {soldier for fired in struck for soldier in fired.wounded}:
        were = "was" if len(wounded) == 1 else "were"
        return f"{account.several(side, wounded, 1)} {were} only {account.harm[side].wounded}"
    return "none there was hurt"


def _spared(account: Account, ordered: Ordered) -> str:
    """Whom a pinned squad had meant to strike."""
    side, pinned = ordered.side, ordered.order.group
    aimed = next(event for event in account.of(Aimed) if event.exchange == ordered.exchange)
    target = None if pinned is None else aimed.targets[1 - side][pinned]
    if target is None:
        return ""
    spared = account.the(side, account.compiled.sides[side].groups[target].squads[0])
    return f", who had meant to strike {spared}"


def _held(account: Account, side: int) -> str:
    fight = account.fight
    if fight is None or fight.reason == "withdrew":
        return ""
    held = any(bonus.name == SEIZED for bonus in fight.sides[side].bonuses)
    return ", and held it to the end" if held else ", but could not hold it"


def _brought(account: Account, ordered: Ordered) -> str:
    side, order = ordered.side, list(EXCHANGE_NAMES)
    earlier = order[: order.index(ordered.exchange)]
    down = [
        f.soldier for e in earlier for fired in account.volleys[e, 1 - side] for f in fired.falls
    ]
    whom = account.several(side, down, 1, plain=True)
    if account.fight is None:
        return whom
    dead = [soldier for soldier in down if account.fate(side, soldier) == "dead"]
    if not dead:
        return (
            f"{whom}, and none was {account.harm[side].killed}" if down[1:] else f"{whom}, in time"
        )
    return f"{whom}, too late for {account.several(side, dead, 1, plain=True)}"
